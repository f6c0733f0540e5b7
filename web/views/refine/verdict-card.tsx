import type { TestRun } from "../../../src/operations/shapes.ts";
import type { Range } from "../../../src/review/testing/broadness.ts";
import { useAction } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { count, range } from "../../messages/language.ts";
import { r, verdictNames } from "../../messages/refine.ts";
import { useDialog } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Form, TextField } from "../../ui/field.tsx";
import { Icon } from "../../ui/icon.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { Badge, Note, StatusMark } from "../../ui/status.tsx";
import type { Refining } from "./refining.ts";
import { missedKnown, totalHits, VERDICT_LOOKS } from "./test-findings.tsx";

/** The hits against the advised range, on a logarithmic scale. */
function Gauge({ total, advised }: { total: Range; advised: Range }) {
  const top = Math.log1p(Math.max(advised.high * 10, total.high * 2, 10));
  const at = (hits: number) => 1 + (98 * Math.log1p(hits)) / top;
  const span = (from: number, to: number) => ({ x: `${from}%`, width: `${to - from}%` });
  return (
    <svg className="gauge" aria-hidden="true">
      <rect className="warn" {...span(0, at(advised.low))} y={8} height={6} />
      <rect className="good" {...span(at(advised.low), at(advised.high))} y={8} height={6} />
      <rect className="bad" {...span(at(advised.high), 100)} y={8} height={6} />
      <line x1={`${at(total.low)}%`} x2={`${at(total.high)}%`} y1={11} y2={11} />
      {[...new Set([advised.low, advised.high])].map((hits) => (
        <text key={hits} x={`${at(hits)}%`} y={31} textAnchor="middle">
          {count(hits)}
        </text>
      ))}
    </svg>
  );
}

function RangeDialog({ refining, advised, onClose }: { refining: Refining; advised: Range; onClose(): void }) {
  const saved = { low: String(advised.low), high: String(advised.high) };
  const [{ low, high }, setTyped] = useStored(`project:${refining.project}:range`, saved);
  const save = useAction("editBox");
  function onSuccess() {
    setTyped(undefined);
    onClose();
    void refining.saveAndTest();
  }
  return (
    <Dialog title={r.changeRange} onClose={onClose}>
      <Form
        onSubmit={() =>
          save.mutate(
            { project: refining.project, advisedRange: { low: Number(low), high: Number(high) } },
            { onSuccess },
          )
        }
      >
        <div className="columns narrow">
          <TextField
            label={r.fewest}
            type="number"
            min={0}
            required
            value={low}
            onChange={(text) => setTyped({ low: text, high })}
          />
          <TextField
            label={r.most}
            type="number"
            min={low}
            required
            value={high}
            onChange={(text) => setTyped({ low, high: text })}
          />
        </div>
        <ErrorNote error={save.error} />
        <div className="row end">
          <Button type="submit" kind="primary" busy={save.isPending}>
            {r.saveAndTest}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function VerdictCard({ refining, test }: { refining: Refining; test: TestRun }) {
  const { broadness, totalRange, advisedRange, incomplete, warnings, recommendations } = test.analysis;
  const editing = useDialog("range");
  const missed = refining.outOfDate ? 0 : missedKnown(test);
  const [tone, icon] = broadness ? VERDICT_LOOKS[broadness] : (["neutral", "question"] as const);
  const actions = (
    <>
      {refining.outOfDate && <StatusMark status="out-of-date" />}
      <Button kind="quiet" small icon="edit" title={r.changeRange} onClick={editing.open}>
        {r.advised(range(advisedRange))}
      </Button>
    </>
  );
  return (
    <Card title={r.verdict} actions={actions}>
      <div className="row between" role="status">
        <strong className={`verdict toned ${refining.outOfDate ? "neutral" : tone}`}>
          <Icon name={icon} />
          {broadness ? verdictNames[broadness] : r.noVerdict}
        </strong>
        {incomplete && (
          <Badge tone="warn" icon="half">
            {r.incomplete}
          </Badge>
        )}
        <span className="figure">{totalHits(test)}</span>
      </div>
      {totalRange && <Gauge total={totalRange} advised={advisedRange} />}
      {missed > 0 && (
        <Note tone="warn">
          <p>
            {r.missesKnown(missed)} <a href="#known">{r.seeWhy}</a>
          </p>
        </Note>
      )}
      <div className="stack tight hint">
        {refining.outOfDate && <p>{r.outOfDate}</p>}
        {totalRange && totalRange.low !== totalRange.high && <p>{r.overlap}</p>}
        {[...warnings, ...(refining.outOfDate || missed > 0 || warnings.length > 0 ? [] : recommendations)].map(
          (warning) => (
            <p key={warning}>{warning}</p>
          ),
        )}
      </div>
      {editing.isOpen && <RangeDialog refining={refining} advised={advisedRange} onClose={editing.close} />}
    </Card>
  );
}
