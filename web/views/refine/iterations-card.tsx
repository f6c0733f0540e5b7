import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useOperation } from "../../api/queries.ts";
import { t } from "../../messages/common.ts";
import { dateTime, range, shortCount } from "../../messages/language.ts";
import { r } from "../../messages/refine.ts";
import { useDialog } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Diff } from "../../ui/diff.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Code } from "../../ui/text.tsx";
import type { Refining } from "./refining.ts";
import { VerdictBadge } from "./test-findings.tsx";

type Summary = OutputOf<"listTests">["items"][number];
const CHARTED = 5;
const hitsOf = ({ totalRange }: Summary) => (totalRange ? range(totalRange) : "?");
const recallOf = ({ knownRecall: { found, total } }: Summary) => (total > 0 ? `${found}/${total}` : "–");

/** Bars for the hits (paler from the largest count to the sum), and beneath them a line for the known papers found. */
function Chart({ tests }: { tests: Summary[] }) {
  const most = Math.max(1, ...tests.map(({ totalRange }) => totalRange?.high ?? 0));
  const step = 100 / Math.max(tests.length, 3);
  const x = (index: number, offset = 0) => `${(index + 0.5 + offset) * step}%`;
  const top = (hits = 0) => 58 - (44 * hits) / most;
  const recallY = ({ knownRecall: { found, total } }: Summary) => 100 - (18 * found) / total;
  const label = tests
    .map((test) => `${r.testNumber(test.iteration)}: ${r.hits} ${hitsOf(test)}, ${r.knownFound} ${recallOf(test)}`)
    .join("; ");
  return (
    <svg className="iterations" role="img" aria-label={label}>
      <line className="axis" x1="0" x2="100%" y1={58.5} y2={58.5} />
      {tests.map((test, index) => {
        const { totalRange, knownRecall, iteration } = test;
        const before = tests[index - 1];
        const bar = (hits?: number) => ({
          x: x(index, -0.2),
          width: `${step * 0.4}%`,
          y: top(hits),
          height: 58 - top(hits),
        });
        return (
          <g key={test.id} textAnchor="middle">
            <rect opacity={0.35} {...bar(totalRange?.high)} />
            <rect {...bar(totalRange?.low)} />
            <text x={x(index)} y={top(totalRange?.high) - 4}>
              {totalRange ? range(totalRange, shortCount) : "?"}
            </text>
            {knownRecall.total > 0 && (
              <g className="recall">
                {before?.knownRecall.total ? (
                  <line x1={x(index - 1)} y1={recallY(before)} x2={x(index)} y2={recallY(test)} />
                ) : null}
                <circle cx={x(index)} cy={recallY(test)} r={3} />
                <text x={x(index)} y={recallY(test) - 7}>
                  {recallOf(test)}
                </text>
              </g>
            )}
            <text x={x(index)} y={114}>
              {r.testNumber(iteration)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

function Comparison({ refining, tests, onClose }: { refining: Refining; tests: Summary[]; onClose(): void }) {
  function restore(id: string) {
    onClose();
    refining.retest({ restore: id });
  }
  return (
    <Dialog title={r.compare} wide onClose={onClose}>
      {tests.map((test, index) => {
        const before = tests[index + 1];
        return (
          <div key={test.id} className="stack tight">
            <div className="row">
              <strong>{r.testNumber(test.iteration)}</strong>
              <VerdictBadge broadness={test.broadness} />
              <span className="hint test-facts">
                {[
                  r.hitsInRange(hitsOf(test)),
                  `${r.knownFound} ${recallOf(test)}`,
                  t.planVersion(test.planVersion),
                  dateTime(test.timestamp),
                ].join(" · ")}
              </span>
              {(index > 0 || refining.outOfDate) && test.planVersion !== refining.version && (
                <Button small onClick={() => restore(test.id)}>
                  {r.restore}
                </Button>
              )}
            </div>
            {before ? <Diff before={before.strategy} after={test.strategy} /> : <Code>{test.strategy}</Code>}
          </div>
        );
      })}
    </Dialog>
  );
}

export function IterationsCard({ refining }: { refining: Refining }) {
  const comparing = useDialog("tests");
  const tests = useOperation("listTests", { project: refining.project, limit: 200 });
  const actions = (
    <Button kind="quiet" small onClick={comparing.open}>
      {r.compare}
    </Button>
  );
  return (
    <Card title={r.iterations} actions={actions}>
      <Loaded query={tests}>
        {({ items }) => (
          <div>
            <Chart tests={items.slice(0, CHARTED).reverse()} />
            <p className="legend hint">
              <span>{r.hits}</span>
              <span className="recall">{r.knownFound}</span>
            </p>
            {comparing.isOpen && <Comparison refining={refining} tests={items} onClose={comparing.close} />}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
