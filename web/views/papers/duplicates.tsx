import { useRef } from "react";
import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { m, relationNames } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Paged, usePaging } from "../../ui/paged.tsx";
import { Empty, ErrorNote } from "../../ui/states.tsx";
import { MergedRecords, RecordTable } from "./record-table.tsx";

const PAGE = 10;

type UncertainPair = OutputOf<"listUncertainPairs">["items"][number];

function Pair({ pair, records, reason, onDecide }: UncertainPair & { onDecide(): void }) {
  const { project } = useBox();
  const decide = useAction("decidePair");
  const choice = (same: boolean) => (
    <Button
      small
      icon={same ? "check" : "cross"}
      busy={decide.isPending && decide.variables.same === same}
      onClick={() => {
        decide.mutate({ project, pair, same });
        onDecide();
      }}
    >
      {same ? m.same : m.different}
    </Button>
  );
  const actions = (
    <>
      {choice(true)}
      {choice(false)}
    </>
  );
  return (
    <Card flush title={reason} actions={actions}>
      <ErrorNote error={decide.error} />
      <RecordTable records={records} />
    </Card>
  );
}

function Uncertain() {
  const paging = usePaging(PAGE);
  const query = useOperation("listUncertainPairs", { project: useBox().project, ...paging });
  // A decided pair leaves the page, and would take the keyboard's place with it.
  const list = useRef<HTMLDivElement>(null);
  const keepPlace = () => list.current?.focus({ preventScroll: true });
  return (
    <div ref={list} className="stack holds-focus" tabIndex={-1}>
      <Paged query={query} paging={paging} empty={<Empty title={m.noUncertain} />}>
        {(pairs) => pairs.map((each) => <Pair key={each.pair.join()} {...each} onDecide={keepPlace} />)}
      </Paged>
    </div>
  );
}

function Merged() {
  const paging = usePaging(PAGE);
  const query = useOperation("listWorks", { project: useBox().project, merged: true, ...paging });
  return (
    <Paged query={query} paging={paging} empty={<Empty title={m.noMerged} />}>
      {(works) =>
        works.map(({ id, records, reasons }) => (
          <Card
            key={id}
            flush
            title={m.mergedRecords(records.length)}
            actions={<span className="hint">{[...new Set(reasons)].join(" ")}</span>}
          >
            <MergedRecords records={records} />
          </Card>
        ))
      }
    </Paged>
  );
}

function Linked() {
  const paging = usePaging(PAGE);
  const query = useOperation("listLinks", { project: useBox().project, ...paging });
  return (
    <Paged query={query} paging={paging} empty={<Empty title={m.noLinked} />}>
      {(links) =>
        links.map(({ pair, records, relation }) => (
          <Card key={pair.join()} flush title={relationNames[relation]}>
            <RecordTable records={records} />
          </Card>
        ))
      }
    </Paged>
  );
}

const KINDS = [
  { id: "uncertain", name: m.uncertain, help: m.uncertainHelp, List: Uncertain },
  { id: "merged", name: m.merged, help: m.mergedHelp, List: Merged },
  { id: "linked", name: m.linked, help: m.linkedHelp, List: Linked },
] as const;

export function Duplicates() {
  const [{ show }, go] = useAddress();
  const open = KINDS.find(({ id }) => id === show) ?? KINDS[0];
  return (
    <>
      <div className="row">
        {KINDS.map(({ id, name }) => (
          <Button key={id} small aria-pressed={id === open.id} onClick={() => go({ show: id, page: undefined })}>
            {name}
          </Button>
        ))}
        <span className="hint">{open.help}</span>
      </div>
      <open.List />
    </>
  );
}
