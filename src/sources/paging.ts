import { type Prose, say } from "../base/phrase.ts";
import { counted, formatCount, sentences } from "../base/wording.ts";
import type { SourceRecord } from "../works/record.ts";
import type { Call, Client } from "./http/client.ts";
import type { CallOptions, Page } from "./source.ts";

/** One reply's worth of a retrieval. A position is plain JSON, so that it can be stored in a cursor. */
export interface Step<Position> {
  records: SourceRecord[];
  /** Of the whole search. Only the first step's is used. */
  total: number | null;
  next: Position | null;
  reading?: string;
  warnings?: Prose[];
  shortfall?: Prose;
}

export interface Paging<Position> {
  name: string;
  client: Client;
  sort: Prose;
  start: Position;
  fetch(position: Position, call: Call): Promise<Step<Position>>;
}

interface Progress<Position> {
  position: Position;
  total?: number | null;
  received: number;
  shortfall?: Prose;
}

export type PagingOptions = CallOptions & { cursor?: string };

/** Some sources send an empty page before the end, but one that keeps doing so will never finish. */
const MAX_FRUITLESS_PAGES = 25;

/** Pages to the end, drops repeats, and sets the records received against the hits reported. */
export async function* paginate<Position>(paging: Paging<Position>, options: PagingOptions = {}): AsyncGenerator<Page> {
  const { name, client, sort } = paging;
  let progress: Progress<Position> = options.cursor
    ? JSON.parse(options.cursor)
    : { position: paging.start, received: 0 };
  const seenIds = new Set<string>();
  const seenPositions = new Set<string>();
  let fruitless = 0;
  for (;;) {
    seenPositions.add(JSON.stringify(progress.position));
    const call = client.begin(options, "retrieval");
    const step = await paging.fetch(progress.position, call);
    const records = step.records.filter(({ id }) => !seenIds.has(id) && seenIds.add(id));
    const total = progress.total === undefined ? step.total : progress.total;
    const received = progress.received + records.length;
    fruitless = records.length === 0 && typeof step.next === "string" ? fruitless + 1 : 0;
    const stuck = seenPositions.has(JSON.stringify(step.next)) || fruitless >= MAX_FRUITLESS_PAGES;
    const next = stuck ? null : step.next;
    let shortfall = progress.shortfall ?? step.shortfall;
    if (next === null && (total === null ? stuck : received < total)) {
      const tally = total !== null && say`${name} reported ${counted(total, "hit")} but sent ${formatCount(received)}.`;
      shortfall = sentences(tally, stuck && say`Its pages stopped advancing.`, shortfall);
    }
    if (next !== null) progress = { position: next, total, received, shortfall };
    yield {
      records,
      total,
      sort,
      reading: step.reading,
      warnings: step.warnings ?? [],
      shortfall,
      cursor: next === null ? null : JSON.stringify(progress),
      ...call.account(),
    };
    if (next === null) return;
  }
}

/** Several retrievals as one. Their records overlap, so together they have no total. */
export async function* paginateEach<Part>(
  parts: readonly Part[],
  options: PagingOptions = {},
  pagesOf: (part: Part, options: PagingOptions) => AsyncIterable<Page>,
): AsyncGenerator<Page> {
  let at: { index: number; cursor?: string } = options.cursor ? JSON.parse(options.cursor) : { index: 0 };
  if (parts.length === 0) yield { records: [], total: 0, sort: say`none`, warnings: [], cursor: null, requests: 0 };
  for (const part of parts.slice(at.index)) {
    for await (const page of pagesOf(part, { ...options, cursor: at.cursor })) {
      at = page.cursor === null ? { index: at.index + 1 } : { index: at.index, cursor: page.cursor };
      const cursor = at.index < parts.length ? JSON.stringify(at) : null;
      yield { ...page, total: parts.length === 1 ? page.total : null, cursor };
    }
  }
}
