import { LumenError } from "../base/errors.ts";
import type { Query } from "../query/tree.ts";
import { printQuery } from "../query/write.ts";
import type { SourceRecord } from "../works/record.ts";
import { type RecordInput, toRecord } from "../works/to-record.ts";
import { Calibration, type Recall } from "./calibration.ts";
import { type Confidence, confidenceOf, nearestAmong, termsThatCount } from "./explanation.ts";
import { fitClauses } from "./narrowing.ts";
import { type Labels, type Model, Ranker } from "./ranker.ts";
import { TermMatrix } from "./term-matrix.ts";

export interface PoolInput {
  question: string;
  /** Of records that share an id, the first is used. */
  records: Iterable<RecordInput>;
  /** Ids of papers that the search ought to find. */
  known?: Iterable<string>;
  /** The size of the whole result, when `records` is a random sample of it. */
  resultSize?: number;
}

export interface Narrowing {
  /** Lumen syntax, to be ANDed with the search. */
  readonly clause: string;
  readonly query: Query;
  /** The share of the pool that the clause removes. */
  readonly cut: number;
  /** Null when the evidence is too thin. */
  readonly recall: Recall | null;
}

export interface Explanation {
  readonly confidence: Confidence;
  /** The words and headings that count most in the record's favour. */
  readonly terms: string[];
  /** The most similar known or judged-relevant paper; `similarity` is a cosine. */
  readonly nearest: { id: string; similarity: number } | null;
}

/** With fewer relevant papers than this, recall and confidence are unknown. */
const FEWEST_RELEVANT = 3;
/** The ranking is learnt again each time the judgements have grown by this share. */
const RETRAINING_GROWTH = 1 / 25;

/** What a search returned, and what is known of its relevance. The same calls always give the same answers. */
export class Pool {
  /** Known papers that are not among the records, and so count for nothing here. */
  readonly missingKnown: readonly string[];
  readonly #ids: readonly string[];
  readonly #rows = new Map<string, number>();
  readonly #known: readonly number[];
  readonly #scale: number;
  readonly #ranker: Ranker;
  readonly #judgements = new Map<number, boolean>();
  #ranking: { judgements: number; rows: number[] } | undefined;
  #assessment: Assessment | undefined;

  constructor({ question, records, known = [], resultSize = 0 }: PoolInput) {
    const distinct: SourceRecord[] = [];
    for (const input of records) {
      const record = toRecord(input);
      if (!this.#rows.has(record.id)) this.#rows.set(record.id, distinct.push(record) - 1);
    }
    this.#ids = [...this.#rows.keys()];
    const knownIds = [...new Set(Array.from(known, String))];
    this.#known = knownIds.flatMap((id) => this.#rows.get(id) ?? []);
    this.missingKnown = knownIds.filter((id) => !this.#rows.has(id));
    this.#scale = Math.max(1, resultSize / Math.max(1, distinct.length));
    this.#ranker = new Ranker(new TermMatrix([...distinct, { id: "", title: question }]));
  }

  /** A later judgement replaces an earlier one, and overrules "known". */
  judge(id: string, relevant: boolean): void {
    const row = this.#rowOf(id);
    if (typeof relevant !== "boolean") {
      throw new LumenError("invalid", "judgement-invalid", `The judgement of "${id}" must be true or false.`);
    }
    if (this.#judgements.has(row)) this.#ranking = undefined;
    this.#judgements.set(row, relevant);
    this.#assessment = undefined;
  }

  /** Unjudged ids, likeliest first. Known papers count as judged. */
  ranked(limit = Number.POSITIVE_INFINITY): string[] {
    const judgements = learntJudgements(this.#judgements.size);
    if (this.#ranking?.judgements !== judgements) {
      const labels = this.#labels(judgements);
      const model = this.#ranker.train(labels);
      const scores = new Float64Array(this.#ids.length);
      const rows = [...scores.keys()].filter((row) => !labels.has(row));
      for (const row of rows) scores[row] = model.score(row);
      rows.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
      this.#ranking = { judgements, rows };
    }
    const ids: string[] = [];
    for (const row of this.#ranking.rows) {
      if (ids.length >= limit) break;
      if (!this.#judgements.has(row)) ids.push(this.#idOf(row));
    }
    return ids;
  }

  /** What is most useful to ask the researcher about. It is not a random sample. */
  nextToJudge(count: number): string[] {
    return this.ranked(count);
  }

  /** Up to three clauses, the recommended one first. Each keeps every known and judged-relevant paper. */
  suggestNarrowing(): Narrowing[] {
    const { labels, calibration, isMeasured } = this.#assess();
    return fitClauses(this.#ranker, calibration, labels).map(({ query, kept }) => ({
      clause: printQuery(query),
      query,
      cut: 1 - kept.size / this.#ids.length,
      recall: isMeasured ? calibration.recall((row) => kept.has(row)) : null,
    }));
  }

  /** The share of the relevant papers, other than the known ones, that an edit keeps; null with too little evidence. */
  estimateRecall(keeps: (id: string) => boolean): Recall | null {
    const { calibration, isMeasured } = this.#assess();
    if (!isMeasured) return null;
    const kept = this.#ids.map((id) => keeps(id));
    return calibration.recall((row) => Boolean(kept[row]));
  }

  /** Why a record stands where it does. The confidence leaves out any judgement of the record itself. */
  explain(id: string): Explanation {
    const row = this.#rowOf(id);
    const { model, calibration, isMeasured, nearestTo } = this.#assess();
    const nearest = nearestTo(row);
    return {
      confidence: isMeasured ? confidenceOf(calibration.chance(row)) : "unknown",
      terms: termsThatCount(this.#ranker.matrix, model, row),
      nearest: nearest && { id: this.#idOf(nearest.row), similarity: nearest.similarity },
    };
  }

  #assess(): Assessment {
    if (this.#assessment) return this.#assessment;
    const labels = this.#labels(this.#judgements.size);
    const relevant = [...labels.keys()].filter((row) => labels.get(row));
    const known = new Set(this.#known.filter((row) => labels.get(row)));
    const model = this.#ranker.train(labels);
    this.#assessment = {
      labels,
      model,
      calibration: new Calibration(this.#ranker, model, { labels, known, scale: this.#scale }),
      isMeasured: relevant.length >= FEWEST_RELEVANT,
      nearestTo: nearestAmong(this.#ranker.matrix, relevant),
    };
    return this.#assessment;
  }

  #labels(judgements: number): Labels {
    return new Map([...this.#known.map((row) => [row, true] as const), ...[...this.#judgements].slice(0, judgements)]);
  }

  #idOf(row: number): string {
    return this.#ids[row] ?? "";
  }

  #rowOf(id: string): number {
    const row = this.#rows.get(String(id));
    if (row !== undefined) return row;
    throw new LumenError("not-found", "record-not-in-pool", `The pool has no record with the id "${id}".`, {
      next: "Use the id of one of the records that the pool was made from.",
    });
  }
}

interface Assessment {
  readonly labels: Labels;
  readonly model: Model;
  readonly calibration: Calibration;
  readonly isMeasured: boolean;
  readonly nearestTo: ReturnType<typeof nearestAmong>;
}

/** How many of the judgements the ranking has learnt from. It depends on their number alone, not on when it was asked. */
function learntJudgements(judgements: number): number {
  let learnt = 0;
  for (let next = 1; next <= judgements; next += Math.max(1, Math.floor(next * RETRAINING_GROWTH))) learnt = next;
  return learnt;
}

export const createPool = (input: PoolInput): Pool => new Pool(input);
