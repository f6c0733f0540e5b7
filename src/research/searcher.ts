import { say } from "../base/phrase.ts";
import { allOf, anyOf, type Query, term } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";
import { type Limits, limitClauses } from "../review/plan/plan.ts";
import { blankReceipt, type Purpose, type Receipt, receipted } from "../review/search/receipt.ts";
import { STATUS_NAMES } from "../review/search/status-names.ts";
import type { Hits, RenderedQuery, Source } from "../sources/source.ts";
import { recordKey, type SourceRecord } from "../works/record.ts";
import type { TimeRange } from "./clarify/time-expression.ts";
import { siteOf } from "./evidence/policy.ts";
import { type TermCounts, wordsByTerm } from "./evidence/topic.ts";
import type { Logbook } from "./logbook.ts";
import type { Policy } from "./request.ts";

/** As much of a source as a question needs. */
export interface QuestionSource extends Pick<Source, "render" | "rank" | "termCounts" | "lookUp"> {
  readonly info: Pick<Source["info"], "id" | "name" | "platform" | "kind" | "local">;
  /** Set where the records came from other sources, whose keys they keep. */
  keyOf?(record: SourceRecord): string;
}

export interface Found {
  receipt: Receipt;
  records: { key: string; record: SourceRecord }[];
}

/** The limits that are sent to the sources. The rest of a policy is applied to what comes back. */
export const searchLimits = (range: TimeRange, { allowSites }: Policy): Limits => ({
  ...range,
  sites: allowSites?.map(siteOf),
});

const DATED: Query = { kind: "date", basis: "published", from: "0001" };

/** Makes every search of one question, under the same limits, and gives each a receipt. */
export class Searcher {
  readonly sources: readonly QuestionSource[];
  readonly receipts: Receipt[] = [];
  readonly #logbook: Logbook;
  readonly #limits: Limits;

  constructor(logbook: Logbook, sources: readonly QuestionSource[], limits: Limits) {
    this.sources = sources;
    this.#logbook = logbook;
    this.#limits = limits;
  }

  /** Every text in every source, side by side. A failure is a receipt, and stops nothing else. */
  search(texts: readonly string[], size: number, purpose: Purpose): Promise<Found[]> {
    return this.#together(
      texts.flatMap((text) => this.sources.map((source) => this.#rank(source, text, size, purpose))),
    );
  }

  /** Fetches records by their source's own ids, as a supplementary search. */
  fetchCited(wanted: ReadonlyMap<string, readonly string[]>): Promise<Found[]> {
    const searches = this.sources.flatMap((source) => {
      const ids = wanted.get(source.info.id)?.map((value) => ({ scheme: "id", value }) as const);
      if (!ids || !source.lookUp) return [];
      const text = `Cited by the best hits: ${ids.map(({ value }) => value).join(" ")}`;
      return this.#receipted(source, { text, filters: [], diagnostics: [], link: null }, "gap", 0, async (signal) => {
        const records = (await source.lookUp?.(ids, { signal }))?.flatMap((record) => record ?? []) ?? [];
        return { records, total: records.length, sort: say`most cited by the best hits`, warnings: [], requests: 0 };
      });
    });
    return this.#together(searches);
  }

  /** Undefined unless every source can count. */
  async termCounts(terms: readonly string[]): Promise<TermCounts | undefined> {
    if (!this.sources.every((source) => source.termCounts)) return undefined;
    // A source that cannot answer has a failed receipt for its search, which says why.
    const replies = await Promise.all(this.sources.map((source) => source.termCounts?.(terms).catch(() => undefined)));
    const counted = replies.filter((reply) => reply !== undefined);
    if (counted.length < replies.length) return undefined;
    return counted.reduce((sum, { records, counts }) => ({
      records: sum.records + records,
      counts: counts.map((count, index) => count + (sum.counts[index] ?? 0)),
    }));
  }

  async #together(searches: Promise<Found>[]): Promise<Found[]> {
    const found = await Promise.all(searches);
    this.receipts.push(...found.map(({ receipt }) => receipt));
    this.#logbook.project.context.signal?.throwIfAborted();
    return found;
  }

  #rank(source: QuestionSource, text: string, size: number, purpose: Purpose): Promise<Found> {
    const clauses = limitClauses(this.#limits);
    const words = [...wordsByTerm(text).values()].map((word) => term(word));
    // The user's own records often lack a date, and nothing shows that those lie outside the range.
    const orUndated = (clause: Query): Query =>
      clause.kind === "date" && source.info.local && words.length > 0
        ? anyOf([clause, { kind: "not", include: anyOf(words), exclude: DATED }])
        : clause;
    const limits = clauses.length > 0 ? allOf(clauses.map(orUndated)) : undefined;
    const diagnostics = limits ? source.render(allOf([term("limits"), ...clauses])).diagnostics : [];
    const rendered = { text, filters: clauses.map((clause) => printQuery(clause)), diagnostics, link: null };
    return this.#receipted(source, rendered, purpose, size, (signal) => source.rank(text, { size, limits, signal }));
  }

  async #receipted(
    source: QuestionSource,
    rendered: RenderedQuery,
    purpose: Purpose,
    size: number,
    search: (signal: AbortSignal | undefined) => Promise<Hits>,
  ): Promise<Found> {
    const logbook = this.#logbook;
    const { project } = logbook;
    const { id, name, local } = source.info;
    const step = [id, rendered.text, rendered.filters, size];
    const recalled = await logbook.recall<Found>(step);
    if (recalled) return recalled;

    project.context.notify({ type: "progress", source: id, message: say`Searching ${name}` });
    const blank = blankReceipt(project, source.info, rendered, purpose);
    const { receipt, answer } = await receipted(project, blank, () => search(project.context.signal));
    project.context.notify({ type: "progress", source: id, message: say`${name}: ${STATUS_NAMES[receipt.status]}` });
    const sent = answer?.sent?.map((query) => source.render(query));
    if (sent) Object.assign(receipt, { query: sent.map(({ text }) => text).join("\n"), link: sent[0]?.link ?? null });
    const keyOf = source.keyOf ?? ((record) => recordKey(id, record.id));
    const found = { receipt, records: answer?.records.map((record) => ({ key: keyOf(record), record })) ?? [] };
    logbook.note({ type: "receipt", receipt });
    if (answer) logbook.remember(step, found);
    if (!local) await logbook.save();
    return found;
  }
}
