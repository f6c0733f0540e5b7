import { type CSSProperties, lazy, Suspense, useMemo, useState } from "react";
import type { Diagnostic } from "../../../src/operations/shapes.ts";
import { useSourceName } from "../../api/source-names.ts";
import { t } from "../../messages/common.ts";
import { g } from "../../messages/grounding.ts";
import { labelled } from "../../messages/language.ts";
import { r } from "../../messages/refine.ts";
import { useDialog } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { Diff } from "../../ui/diff.tsx";
import { Select, TextField } from "../../ui/field.tsx";
import { Icon } from "../../ui/icon.tsx";
import { ErrorNote, Loading } from "../../ui/states.tsx";
import { Badge, Note } from "../../ui/status.tsx";
import { EditPreview } from "./edit-preview.tsx";
import { type CountedLine, useFindings, useLineCounts } from "./line-counts.ts";
import { describeLimits, PlanDialog } from "./plan-dialog.tsx";
import type { Refining } from "./refining.ts";

const StrategyEditor = lazy(async () => ({ default: (await import("./strategy-editor.tsx")).StrategyEditor }));
const FINDINGS_SHOWN = 3;
const SEVERITIES = { error: ["bad", "error"], warning: ["warn", "warning"], note: ["neutral", "info"] } as const;

function Findings({
  findings,
  onFix,
}: {
  findings: readonly Diagnostic[];
  onFix: ((finding: Diagnostic) => void) | undefined;
}) {
  const rows = Object.entries(SEVERITIES).flatMap(([severity, [tone, icon]]) =>
    findings
      .filter((finding) => finding.severity === severity)
      .map((finding) => (
        <div key={`${finding.span?.from} ${finding.message}`} className={`finding ${tone}`}>
          <Icon name={icon} />
          <p className="grow">
            {finding.line !== undefined && <span className="hint">{t.line(finding.line)} </span>}
            {finding.message}
          </p>
          {finding.fix !== undefined && (
            <Button small disabled={!onFix} onClick={() => onFix?.(finding)}>
              {r.fix}
            </Button>
          )}
        </div>
      )),
  );
  if (rows.length === 0) return null;
  return (
    <div className="strategy-part stack tight">
      {rows.slice(0, FINDINGS_SHOWN)}
      {rows.length > FINDINGS_SHOWN && (
        <details>
          <summary>{t.andMore(rows.length - FINDINGS_SHOWN)}</summary>
          <div className="stack tight">{rows.slice(FINDINGS_SHOWN)}</div>
        </details>
      )}
    </div>
  );
}

/** The editor hides its margin from screen readers, so they get the same counts as a table. */
const CountsTable = ({ names, lines }: { names: string[]; lines: CountedLine[] }) => (
  <div className="visually-hidden">
    <table aria-label={r.hitsByLine}>
      <tbody>
        {lines.map(({ number, cells }) => (
          <tr key={number}>
            <th scope="row">{number === null ? r.withLimits : t.line(number)}</th>
            <td>{names.map((name, index) => `${name}: ${cells[index]}`).join("; ")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

const Cells = ({ label, cells }: { label: string; cells: string[] }) => (
  <div className="hits-row" aria-hidden="true">
    <span className="grow">{label}</span>
    <div className="hit-cells">
      {cells.map((cell, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a cell has only its column
        <span key={index} title={cell}>
          {cell}
        </span>
      ))}
    </div>
  </div>
);

export function StrategyCard({ refining }: { refining: Refining }) {
  const { project, plan, version, test, source, saved, draft, setDraft, saving } = refining;
  const nameOf = useSourceName();
  const editingPlan = useDialog("plan");
  const [previewing, setPreviewing] = useState(false);
  const text = draft?.text ?? saved;
  const sources = useMemo(
    () => (source ? [source] : refining.searchable.filter((id) => !(id in plan.overrides))),
    [source, refining.searchable, plan.overrides],
  );
  const editing = { project, text, plan, sources, test };
  const { findings, syntax, isCurrent } = useFindings(editing);
  const { lines, warnings } = useLineCounts(editing, syntax);

  function type(typed: string) {
    setDraft(typed === saved ? undefined : { base: saved, ...draft, text: typed });
    if (saving.error) saving.reset();
  }
  const fix = ({ span, fix }: Diagnostic) => span && type(text.slice(0, span.from) + fix + text.slice(span.to));
  const limited = lines?.find(({ number }) => number === null);
  const choices = plan.sources.map((id) => [
    id,
    id in plan.overrides ? r.ownStrategy(nameOf(id)) : r.onlyFor(nameOf(id)),
  ]);
  const columns: CSSProperties & Record<"--sources", number> = { "--sources": sources.length };

  const actions = (
    <>
      {syntax && syntax !== "lumen" && <Badge tone="info">{r.readAs(nameOf(syntax))}</Badge>}
      {draft ? (
        <Badge tone="warn" icon="edit">
          {r.unsaved}
        </Badge>
      ) : (
        <span className="hint">{t.planVersion(version)}</span>
      )}
      {source in plan.overrides && (
        <Button small onClick={() => saving.mutate({ project, source, expectedVersion: version })}>
          {r.useCommon}
        </Button>
      )}
      {(plan.sources.length > 1 || Object.keys(plan.overrides).length > 0) && (
        <Select
          label={r.strategyFor}
          hideLabel
          value={source}
          onChange={refining.editSource}
          options={{ "": r.allSources, ...Object.fromEntries(choices) }}
        />
      )}
    </>
  );

  return (
    <Card id="strategy" title={r.strategy} actions={actions} flush>
      <div className="scroll-x">
        <div className="strategy-grid" style={columns}>
          <Cells label={r.editorHelp} cells={sources.map(nameOf)} />
          <Suspense fallback={<Loading />}>
            <StrategyEditor
              key={source}
              text={text}
              lines={lines}
              findings={isCurrent ? findings : undefined}
              onChange={type}
              onTest={refining.saveAndTest}
            />
          </Suspense>
          {describeLimits(plan.limits) && (
            <Cells
              label={labelled(r.withLimits, describeLimits(plan.limits))}
              cells={limited?.cells ?? sources.map(() => "–")}
            />
          )}
        </div>
      </div>
      {lines && lines.length > 0 && <CountsTable names={sources.map(nameOf)} lines={lines} />}
      <Findings
        findings={[
          ...findings,
          ...warnings.map((message) => ({ code: "count", severity: "warning" as const, message })),
        ]}
        onFix={isCurrent ? fix : undefined}
      />
      <div className="strategy-part stack">
        {draft && draft.base !== saved && !saving.isPending && (
          <Note tone="warn">
            {g.changedMeanwhile}
            <Diff before={draft.base} after={saved} />
          </Note>
        )}
        <ErrorNote
          error={saving.error && findings.some(({ severity }) => severity === "error") ? r.mendFirst : saving.error}
        />
        {!draft && <Diagnostics diagnostics={saving.data?.diagnostics.filter(({ effect }) => effect) ?? []} />}
        {draft ? (
          <div className="row">
            <div className="grow">
              <TextField
                label={r.why}
                hideLabel
                placeholder={r.why}
                maxLength={2000}
                value={draft.reason ?? ""}
                onChange={(reason) => setDraft({ ...draft, reason })}
              />
            </div>
            <Button kind="quiet" onClick={() => type(saved)}>
              {g.discard}
            </Button>
            <Button onClick={() => setPreviewing(true)}>{r.preview}</Button>
            <Button busy={saving.isPending} onClick={refining.save}>
              {t.save}
            </Button>
          </div>
        ) : (
          <div className="row">
            <p className="hint grow">
              {[plan.sources.map(nameOf).join(", "), describeLimits(plan.limits) || r.noLimits].join(" · ")}
            </p>
            <Button icon="edit" onClick={editingPlan.open}>
              {r.sourcesAndLimits}
            </Button>
          </div>
        )}
      </div>
      {previewing && (
        <EditPreview
          refining={refining}
          input={{ text, source: source || undefined }}
          applying={{ isPending: saving.isPending, error: undefined }}
          onApply={() => {
            setPreviewing(false);
            void refining.saveAndTest();
          }}
          onClose={() => setPreviewing(false)}
        />
      )}
      {editingPlan.isOpen && <PlanDialog refining={refining} onClose={editingPlan.close} />}
    </Card>
  );
}
