import { type KeyboardEvent, useEffect, useEffectEvent, useId, useLayoutEffect, useRef, useState } from "react";
import type { Paper } from "../../../src/operations/shapes.ts";
import type { Order } from "../../../src/review/ranking/paper.ts";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { m, orderNames } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Select, TextField } from "../../ui/field.tsx";
import { ErrorNote, Loaded } from "../../ui/states.tsx";
import { Warnings } from "../../ui/status.tsx";
import { PaperSummary } from "./paper-summary.tsx";
import { rowWindow } from "./row-window.ts";

/** More than any screen shows, so the rows in view lie on two pages at most. */
const PAGE = 60;
const ROW_REM = 6;
/** Pages that a dragged scrollbar only passes over are not asked for. */
const SCROLLING_MS = 60;
const TYPING_MS = 200;
const SLOW_TO_RANK = 10_000;

interface Listing {
  order: Order;
  title: string;
}

/** The value, once it has stayed the same for a while. */
function useSettled<Value>(value: Value, milliseconds: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

function usePage(listing: Listing, row: number) {
  const offset = row - (row % PAGE);
  const enabled = useSettled(offset, SCROLLING_MS) === offset;
  return useOperation("listPapers", { project: useBox().project, ...listing, offset, limit: PAGE }, { enabled });
}

function useScroller() {
  const element = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [size, setSize] = useState({ viewport: 0, rowHeight: ROW_REM * 16 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setSize({ viewport: element.current?.clientHeight ?? 0, rowHeight: Math.round(ROW_REM * rem) });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return { element, size, scrollTop, onScroll: () => setScrollTop(element.current?.scrollTop ?? 0) };
}

function Rows({ listing, total }: { listing: Listing; total: number }) {
  const id = useId();
  const [address, go] = useAddress();
  const { element, size, scrollTop, onScroll } = useScroller();
  const { height, first, end, offset, firstInView, scrollTopFor } = rowWindow({ total, ...size }, scrollTop);
  const [chosen, choose] = useState(0);
  const active = chosen >= first && chosen < end ? chosen : firstInView;
  const [upper, lower] = [usePage(listing, first), usePage(listing, Math.max(first, end - 1))];
  const paperAt = (row: number): Paper | undefined =>
    (Math.floor(row / PAGE) === Math.floor(first / PAGE) ? upper : lower).data?.items[row % PAGE];
  const failed = [upper, lower].find(({ error, data }) => error && !data);

  function open(row: number) {
    choose(row);
    go({ paper: paperAt(row)?.key });
  }
  function onKeyDown(event: KeyboardEvent) {
    const screen = Math.max(1, Math.floor(size.viewport / size.rowHeight));
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: screen, PageUp: -screen, End: total, Home: -total };
    const step = new Map(Object.entries(steps)).get(event.key);
    if (event.key === "Enter" || event.key === " ") open(active);
    else if (step) {
      const row = Math.max(0, Math.min(total - 1, active + step));
      choose(row);
      element.current?.scrollTo({ top: scrollTopFor(row) });
      onScroll();
    } else return;
    event.preventDefault();
  }

  return (
    <>
      <ErrorNote error={failed?.error} retry={() => failed?.refetch()} />
      <div
        ref={element}
        className="card paper-rows"
        role="listbox"
        tabIndex={0}
        aria-label={t.papers}
        aria-activedescendant={`${id}-${active}`}
        {...{ onScroll, onKeyDown }}
      >
        <div style={{ height, paddingTop: Math.max(0, offset) }}>
          <div style={{ marginTop: Math.min(0, offset) }} />
          {Array.from({ length: end - first }, (_, index) => first + index).map((row) => {
            const paper = paperAt(row);
            return (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys
              <div
                key={row}
                id={`${id}-${row}`}
                className={row === active ? "paper-row active" : "paper-row"}
                style={{ height: size.rowHeight }}
                role="option"
                aria-posinset={row + 1}
                aria-setsize={total}
                aria-selected={paper !== undefined && paper.key === address.paper}
                onClick={() => open(row)}
              >
                <span className="hint number" style={{ width: `${count(total).length}ch` }}>
                  {count(row + 1)}
                </span>
                {paper ? <PaperSummary paper={paper} /> : <span className="hint">{t.loading}</span>}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}

const isOrder = (name = ""): name is Order => Object.hasOwn(orderNames, name);

export function PaperList() {
  const [address, go] = useAddress();
  const order = address.order && isOrder(address.order) ? address.order : "relevance";
  const [typed, setTyped] = useState(address.find ?? "");
  const listing = { order, title: useSettled(typed.trim(), TYPING_MS) };
  const keepInAddress = useEffectEvent((title: string) => {
    if (title !== (address.find ?? "")) go({ find: title || undefined }, { replace: true });
  });
  useEffect(() => keepInAddress(listing.title), [listing.title]);
  const top = usePage(listing, 0);
  const papers = useBox().papersFound.unique;
  return (
    <>
      <div className="row inline-fields">
        <Select label={t.sortedBy} options={orderNames} value={order} onChange={(next) => go({ order: next })} />
        <TextField
          type="search"
          hideLabel
          label={m.find}
          placeholder={m.find}
          maxLength={500}
          value={typed}
          onChange={setTyped}
        />
        <span className="hint aside">
          {top.data?.items.some(({ confidence }) => confidence === "unknown") ? m.needsRelevant : m.orderHelp}
        </span>
      </div>
      {top.isPending && !listing.title && papers >= SLOW_TO_RANK && <p className="hint">{m.ranking(papers)}</p>}
      <Loaded query={top}>
        {({ total, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {listing.title && (
              <p className="hint" role="status">
                {m.titlesFound(total)}
              </p>
            )}
            {total > 0 && <Rows key={`${order} ${listing.title}`} listing={listing} total={total} />}
          </>
        )}
      </Loaded>
    </>
  );
}
