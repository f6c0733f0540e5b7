import { z } from "zod";
import type { Diagnostic } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { type Prose, say } from "../base/phrase.ts";
import { counted } from "../base/wording.ts";
import { childrenOf, type Query } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";
import { contentTerms } from "../relevance/terms.ts";
import type { CallOptions, Hits, Page, Source } from "../sources/source.ts";
import { SourceError } from "../sources/source-error.ts";
import { isIdentifiedBy } from "../works/identifiers.ts";
import type { SourceRecord } from "../works/record.ts";
import type { Bookmark, Search } from "./engine.ts";
import type { Shelf } from "./shelf.ts";
import { citesTag, idTag } from "./tags.ts";

/** Pages grow with a search: it commits each one, and a commit rewrites more of the journal's indexes as they fill. */
const pageSize = (given: number): number => Math.min(5000, Math.max(1000, Math.floor(given / 2)));
const RECORDS_PER_SECOND = 20_000;
const BEST_MATCH = say`best match (BM25)`;
const PLATFORMS = { sqlite: "Lumen library (SQLite FTS5)", opensearch: "Lumen library (OpenSearch)" };

const ownIdTag = (value: string): string => idTag({ scheme: "id", value });

export async function librarySource(shelf: Shelf, name: string): Promise<Source> {
  const library = await shelf.describe(name);

  async function ask(request: Search, { signal }: CallOptions = {}, sort: Prose = BEST_MATCH): Promise<Page> {
    signal?.throwIfAborted();
    const { next, restarted, ...found } = await shelf.search(name, request).catch(asSourceError);
    signal?.throwIfAborted();
    const warnings = restarted ? [say`The library changed during retrieval, so retrieval began again.`] : [];
    return { ...found, sort, warnings, requests: 0, cursor: next ? JSON.stringify(next) : null };
  }

  async function* pages(request: Omit<Search, "size">, options: CallOptions & { cursor?: string } = {}, sort?: Prose) {
    let cursor = options.cursor ?? null;
    let given = 0;
    do {
      const page = await ask({ ...request, size: pageSize(given), after: readCursor(cursor) }, options, sort);
      cursor = page.cursor;
      given += page.records.length;
      yield page;
    } while (cursor !== null);
  }

  /** For answers that have no way to say that they are incomplete. */
  async function everyHit(request: Omit<Search, "size">, options?: CallOptions): Promise<SourceRecord[]> {
    const records: SourceRecord[] = [];
    for await (const page of pages(request, options)) {
      if (page.shortfall) throw new SourceError("unavailable", page.shortfall);
      records.push(...page.records);
    }
    return records;
  }

  return {
    info: {
      id: `library:${name}`,
      name: `Library "${name}"`,
      platform: PLATFORMS[library.engine],
      kind: "library",
      coverage: say`${counted(library.records, "record")} added by the researcher`,
      biases: [say`Holds only the records that were added to it.`],
      boolean: true,
      stems: false,
      cap: null,
      local: true,
    },
    edition: library.generation,
    render: (query) => ({ text: printQuery(query), filters: [], diagnostics: lossesIn(query), link: null }),
    async count(query, options) {
      const { records: _records, sort: _sort, ...answer } = hitsOf(await ask({ query, size: 0 }, options));
      return answer;
    },
    countAmong: (query, others) => shelf.countAmong(name, query, others).catch(asSourceError),
    sample: async (query, options) => hitsOf(await ask({ query, size: options.size, facets: options.facets }, options)),
    retrieve: (query, options) => pages({ query }, options),
    cost: (records) => ({ requests: 0, seconds: records / RECORDS_PER_SECOND, credits: null }),
    rank: async (text, options) =>
      hitsOf(await ask({ words: contentTerms(text), query: options.limits, size: options.size }, options)),
    termCounts: (terms) => shelf.countWords(name, [...terms]).catch(asSourceError),
    randomSample: async (query, options) =>
      hitsOf(await ask({ query, size: options.size, seed: options.seed }, options, say`random`)),
    async lookUp(ids, options) {
      const records = await everyHit({ tags: ids.flatMap((id) => [idTag(id), ownIdTag(id.value)]) }, options);
      return ids.map((id) => records.find((record) => isIdentifiedBy(record, id)) ?? null);
    },
    async matching(query, records, options) {
      const ids = records.map(({ id }) => id);
      const found = new Set((await everyHit({ query, tags: ids.map(ownIdTag) }, options)).map(({ id }) => id));
      return ids.filter((id) => found.has(id));
    },
    citations(seeds, direction, options) {
      const tags =
        direction === "forward"
          ? seeds.map(({ id }) => citesTag(id))
          : seeds.flatMap(({ references = [] }) => references.map(ownIdTag));
      return pages({ tags }, options, say`as stored`);
    },
  };
}

function asSourceError(error: unknown): never {
  if (error instanceof SourceError || !(error instanceof LumenError)) throw error;
  throw new SourceError("unavailable", error.prose.message, { next: error.prose.next, cause: error });
}

const hitsOf = ({ cursor: _cursor, ...hits }: Page): Hits => hits;

function readCursor(cursor: string | null): Bookmark | undefined {
  if (cursor === null) return undefined;
  try {
    return z.object({ generation: z.string(), place: z.array(z.string().or(z.number())) }).parse(JSON.parse(cursor));
  } catch (cause) {
    throw new SourceError("query-refused", say`This cursor did not come from a library.`, { cause });
  }
}

/** What a library cannot do, with its effect on the whole search. */
function lossesIn(query: Query, negated = false): Diagnostic[] {
  const loss = (code: string, message: Prose, effect?: Diagnostic["effect"]): Diagnostic[] => [
    { code, severity: "warning", message, ...(query.span && { span: query.span }), ...(effect && { effect }) },
  ];
  if (query.kind === "not") return [...lossesIn(query.include, negated), ...lossesIn(query.exclude, !negated)];
  if (query.kind === "heading" && query.explode) {
    const message = say`A library has no thesaurus, so "${query.name}" finds that heading and not the narrower ones.`;
    return loss("heading-not-exploded", message, negated ? "broader" : "narrower");
  }
  if (query.kind === "date" && query.basis === "entered") {
    const message = say`A library does not know when a database added a record, so the date of publication is used.`;
    return loss("entry-date-replaced", message, (query.from === undefined) === negated ? "narrower" : "broader");
  }
  if (query.kind === "limit" && (query.name === "subset" || query.name === "platform")) {
    const message = negated
      ? say`A library cannot apply the limit "${query.value}", so every record meets it and NOT removes them.`
      : say`A library cannot apply the limit "${query.value}", so every record meets it.`;
    return loss("limit-dropped", message, negated ? "narrower" : "broader");
  }
  if (query.kind === "limit" && (query.name === "language" || query.name === "type") && !negated) {
    const message =
      query.name === "language"
        ? say`Many exports give no language, and a record with none fails the limit "${query.value}".`
        : say`Many exports give no type, and a record with none fails the limit "${query.value}".`;
    return loss("limit-needs-field", message, "narrower");
  }
  return childrenOf(query).flatMap((child) => lossesIn(child, negated));
}
