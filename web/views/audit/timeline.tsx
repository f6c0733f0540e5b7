import type { InputOf, OutputOf } from "../../../src/operations/catalogue.ts";
import type { Receipt } from "../../../src/operations/shapes.ts";
import type { Plan } from "../../../src/review/plan/plan.ts";
import { call } from "../../api/client.ts";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { limitNames, m, momentNames } from "../../messages/audit.ts";
import { purposeNames, t } from "../../messages/common.ts";
import { dateTime, labelled } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { useAddress } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { Diff } from "../../ui/diff.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Paged, usePaging } from "../../ui/paged.tsx";
import { ReceiptDetails, receiptCounts } from "../../ui/receipt.tsx";
import { Empty } from "../../ui/states.tsx";
import { StatusMark, type Tone } from "../../ui/status.tsx";
import { Code } from "../../ui/text.tsx";
import "../../ui/trail.css";

type Moment = OutputOf<"timeline">["items"][number];

const FILTERS: { id: keyof typeof momentNames; kinds: InputOf<"timeline">["kinds"] }[] = [
  // Decisions come by the dozen, and would bury the rest.
  { id: "main", kinds: ["plan", "test", "approval", "search", "other"] },
  { id: "plan", kinds: ["plan"] },
  { id: "test", kinds: ["test", "probe"] },
  { id: "approval", kinds: ["approval"] },
  { id: "search", kinds: ["search"] },
  { id: "decision", kinds: ["decision"] },
  { id: "all", kinds: undefined },
];

function toneOf({ kind, receipt }: Moment): Tone {
  if (receipt?.status === "failed") return "bad";
  if (receipt?.status === "partial") return "warn";
  if (kind === "approval") return "good";
  return kind === "plan" || kind === "search" ? "info" : "neutral";
}

/** All of a plan as text, so that a change to its sources or limits shows in a diff too. */
function planText({ strategy, sources, overrides, limits, budget }: Plan, nameOf: (id: string) => string): string {
  const filters = Object.entries(limits).map(
    ([name, value]) => `${limitNames[name] ?? name} ${[value].flat().join(", ")}`,
  );
  return [
    strategy.trimEnd(),
    ...Object.entries(overrides).map(([source, text]) => `${nameOf(source)}:\n${text.trimEnd()}`),
    labelled(t.sources, sources.map(nameOf).join(", ")),
    labelled(t.filters, filters.join("; ") || t.none),
    m.budget(budget.maxRecords),
  ].join("\n");
}

function PlanChange({ plan, before }: { plan: Plan; before: Plan | undefined }) {
  const nameOf = useSourceName();
  const text = planText(plan, nameOf);
  if (!before) return <Code>{text}</Code>;
  return (
    <>
      <Diff before={planText(before, nameOf)} after={text} />
      <Disclosure summary={m.wholePlan}>
        <Code>{text}</Code>
      </Disclosure>
    </>
  );
}

const isWithdrawn = ({ withdrawn, imported }: Receipt) => (withdrawn ?? imported?.withdrawn) !== undefined;

function ReceiptOf({ receipt, counted }: { receipt: Receipt; counted: boolean }) {
  const { project } = useBox();
  const { warnings, failure } = receipt;
  return (
    <>
      <p>{[receiptCounts(receipt), failure?.message].filter(Boolean).join(" · ")}</p>
      <Disclosure summary={warnings.length > 0 ? `${lists.receipt} · ${m.warnings(warnings.length)}` : lists.receipt}>
        <div className="card card-body stack">
          <ReceiptDetails receipt={receipt} />
          {counted && (
            <div>
              <ConfirmButton
                action={m.withdraw}
                title={`${purposeNames[receipt.purpose]} · ${receipt.databaseName}`}
                onConfirm={() => call("withdrawSearch", { project, receipt: receipt.id })}
              >
                {m.withdrawHelp}
              </ConfirmButton>
            </div>
          )}
        </div>
      </Disclosure>
    </>
  );
}

function Entry({ moment }: { moment: Moment }) {
  const { seq, at, by, kind, title, details, plan, planBefore } = moment;
  const receipt = moment.receipt && !isWithdrawn(moment.receipt) ? moment.receipt : undefined;
  const byline = [by.role === "agent" ? `${by.name} (${m.agent})` : by.name, dateTime(at), `#${seq}`];
  return (
    <li className={`stack tight ${toneOf(moment)}`}>
      <div className="row between">
        {receipt ? (
          <span className="row">
            <strong>{`${purposeNames[receipt.purpose]} · ${receipt.databaseName}`}</strong>
            <StatusMark status={receipt.status} />
          </span>
        ) : (
          <strong className="grow">{title}</strong>
        )}
        <span className="hint">{byline.join(" · ")}</span>
      </div>
      {!receipt && details.length > 0 && (
        <div>
          {[...new Set(details)].map((detail) => (
            <p key={detail}>{detail}</p>
          ))}
        </div>
      )}
      {plan && <PlanChange plan={plan} before={planBefore} />}
      {receipt && <ReceiptOf receipt={receipt} counted={kind === "search" && receipt.status !== "skipped"} />}
    </li>
  );
}

export function Timeline() {
  const [{ show = "main" }, go] = useAddress();
  const paging = usePaging(40);
  const kinds = FILTERS.find(({ id }) => id === show)?.kinds;
  const query = useOperation("timeline", { project: useBox().project, kinds, ...paging });
  return (
    <>
      <div className="row">
        {FILTERS.map(({ id }) => (
          <Button key={id} small aria-pressed={id === show} onClick={() => go({ show: id, page: undefined })}>
            {momentNames[id]}
          </Button>
        ))}
        <span className="hint">{m.newestFirst}</span>
      </div>
      <Paged query={query} paging={paging} empty={<Empty title={m.nothingYet} />}>
        {(moments) => (
          <div className="card card-body">
            <ol className="plain trail timeline">
              {moments.map((moment) => (
                <Entry key={moment.seq} moment={moment} />
              ))}
            </ol>
          </div>
        )}
      </Paged>
    </>
  );
}
