import { type KeyboardEvent, useCallback, useEffect, useRef } from "react";
import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { m, relationNames } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { isLetterKey } from "../../ui/keys.ts";
import { Paged, usePaging } from "../../ui/paged.tsx";
import { Empty, ErrorNote } from "../../ui/states.tsx";
import { MergedRecords, RecordTable } from "./record-table.tsx";

const PAGE = 10;

type UncertainPair = OutputOf<"listUncertainPairs">["items"][number];

const CHOICES = [
  { key: "S", name: m.same, same: true },
  { key: "D", name: m.different, same: false },
];

function Uncertain() {
  const { project } = useBox();
  const paging = usePaging(PAGE);
  const query = useOperation("listUncertainPairs", { project, ...paging });
  const decision = useAction("decidePair");
  const list = useRef<HTMLFieldSetElement>(null);
  const first = query.data?.items[0];
  // The keys work only while the focus is within the list.
  const takeFocus = useCallback(() => list.current?.focus({ preventScroll: true }), []);
  useEffect(takeFocus, [takeFocus]);

  function decide({ pair }: UncertainPair, same: boolean) {
    if (decision.isPending) return;
    decision.mutate({ project, pair, same });
    // A decided pair leaves the page, and would take the keyboard's place with it.
    takeFocus();
  }
  function onKeyDown(event: KeyboardEvent) {
    const choice = CHOICES.find(({ key }) => isLetterKey(event, key));
    // A key decides only the top pair, and only while it can be seen.
    if (choice && first && (list.current?.getBoundingClientRect().top ?? -1) >= 0) decide(first, choice.same);
  }
  const choices = (each: UncertainPair) =>
    CHOICES.map(({ key, name, same }) => (
      <Button
        key={key}
        small
        aria-keyshortcuts={each === first ? key : undefined}
        busy={decision.isPending && decision.variables.pair === each.pair && decision.variables.same === same}
        onClick={() => decide(each, same)}
      >
        {each === first && <kbd>{key}</kbd>}
        {name}
      </Button>
    ));
  return (
    <fieldset ref={list} className="stack holds-focus" aria-label={m.uncertain} tabIndex={-1} onKeyDown={onKeyDown}>
      <ErrorNote error={decision.error} />
      <Paged query={query} paging={paging} empty={<Empty title={m.noUncertain} />}>
        {(pairs) =>
          pairs.map((each) => (
            <Card key={each.pair.join()} flush title={each.reason} actions={choices(each)}>
              <RecordTable records={each.records} />
            </Card>
          ))
        }
      </Paged>
    </fieldset>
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
