import type { KnownCell } from "../../../src/operations/shapes.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { cellNames, r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Form, TextArea } from "../../ui/field.tsx";
import type { IconName } from "../../ui/icon.tsx";
import { idsOf } from "../../ui/lines.ts";
import { ErrorNote, Loaded } from "../../ui/states.tsx";
import { Badge, StatusMark, type Tone } from "../../ui/status.tsx";
import type { Refining } from "./refining.ts";

const LOOKS: Record<KnownCell["status"], [Tone, IconName]> = {
  found: ["good", "check"],
  "not-indexed": ["neutral", "minus"],
  "failed-line": ["bad", "cross"],
  "removed-by-limit": ["bad", "cross"],
  missed: ["bad", "cross"],
  unknown: ["warn", "question"],
};

function KnownGrid({ refining: { project, test, searchable }, ids }: { refining: Refining; ids: string[] }) {
  const nameOf = useSourceName();
  const removal = useAction("removeKnown");
  const rows = new Map(test?.diagnosis.knownPapers.map((row) => [row.id, row]));
  const urgency = (id: string) => (rows.get(id)?.found ? 0 : rows.get(id)?.title ? 2 : 1);
  const missedFirst = ids.toSorted((a, b) => urgency(b) - urgency(a));
  return (
    <div className="scroll-x known">
      <table>
        <thead>
          <tr>
            <th>{r.paper}</th>
            {searchable.map((source) => (
              <th key={source} title={nameOf(source)}>
                {nameOf(source)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {missedFirst.map((id) => {
            const row = rows.get(id);
            const misses = Object.entries(row?.sources ?? {}).filter(([, { status }]) => LOOKS[status][0] === "bad");
            return (
              <tr key={id}>
                <th scope="row">
                  {row?.title}{" "}
                  <span className={row?.title ? "hint" : undefined}>{[row?.year, id].filter(Boolean).join(" · ")}</span>
                  {[...new Set(misses.map(([, { explanation }]) => explanation))].map((explanation) => (
                    <p key={explanation} className="hint toned bad">
                      {explanation}
                    </p>
                  ))}
                </th>
                {searchable.map((source) => {
                  const cell = row?.sources[source];
                  return (
                    <td key={source} data-source={nameOf(source)} title={cell?.explanation}>
                      {cell ? (
                        <Badge tone={LOOKS[cell.status][0]} icon={LOOKS[cell.status][1]}>
                          {cellNames[cell.status]}
                        </Badge>
                      ) : (
                        <StatusMark status="not-searched" />
                      )}
                    </td>
                  );
                })}
                <td>
                  <Button
                    kind="quiet"
                    small
                    icon="cross"
                    label={r.removeKnown(id)}
                    onClick={() => removal.mutate({ project, ids: [id] })}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <ErrorNote error={removal.error} />
    </div>
  );
}

export function KnownCard({ refining }: { refining: Refining }) {
  const { project, test, outOfDate } = refining;
  const [typed, setTyped] = useStored(`project:${project}:known`, "");
  const adding = useAction("addKnown");
  const recall = test?.diagnosis.knownRecall;
  const actions = recall && recall.total > 0 && (
    <>
      {outOfDate && <StatusMark status="out-of-date" />}
      <Badge tone={outOfDate ? "neutral" : recall.found === recall.total ? "good" : "warn"}>
        {r.foundOf(recall.found, recall.total)}
      </Badge>
    </>
  );
  return (
    <Card id="known" title={r.knownPapers} actions={actions} flush>
      <Loaded query={useOperation("listKnown", { project })}>
        {({ known }) =>
          known.length > 0 ? (
            <KnownGrid refining={refining} ids={known.map(({ value }) => value)} />
          ) : (
            <p className="card-body hint">{r.noKnown}</p>
          )
        }
      </Loaded>
      <Form
        className="strategy-part stack"
        onSubmit={() => adding.mutate({ project, ids: idsOf(typed) }, { onSuccess: () => setTyped(undefined) })}
      >
        <div className="row">
          <div className="grow" id="known-ids">
            <TextArea
              label={r.addKnown}
              hideLabel
              placeholder={r.knownExample}
              rows={1}
              value={typed}
              onChange={setTyped}
            />
          </div>
          <Button type="submit" icon="plus" busy={adding.isPending} disabled={!typed.trim()}>
            {t.add}
          </Button>
        </div>
        <ErrorNote error={adding.error} />
      </Form>
    </Card>
  );
}
