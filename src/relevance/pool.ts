import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { type RecordInput, toRecord } from "../works/to-record.ts";
import { Assessment, type Confidence, FEWEST_RELEVANT, type Narrowing } from "./assessment.ts";
import { nearestAmong, termsThatCount } from "./explanation.ts";
import { PoolRecords } from "./pool-records.ts";
import { type Labels, Ranker } from "./ranker.ts";
import type { Recall } from "./recall.ts";
import { TermMatrix } from "./term-matrix.ts";
import { DEFAULT_TUNING } from "./tuning.ts";

export interface PoolInput {
  question: string;
  /** Of records that share an id, the first is used. */
  records: Iterable<RecordInput>;
  /** Ids of papers that the search ought to find. */
  known?: Iterable<string>;
  /** The size of the whole result, when `records` is a random sample of it. */
  resultSize?: number;
}

export interface Explanation {
  readonly confidence: Confidence;
  /** The words and headings that count most in the record's favour. */
  readonly terms: string[];
  /** The most similar known or judged-relevant paper; `similarity` is a cosine. */
  readonly nearest: { id: string; similarity: number } | null;
}

/** The ranking is learnt again each time the judgements have grown by this share. */
const RETRAINING_GROWTH = 1 / 25;

/** What a search returned, and what is known of its relevance. The same calls always give the same answers. */
export class Pool {
  /** Known papers that are not among the records, and so count for nothing here. */
  readonly missingKnown: readonly string[];
  readonly #records: PoolRecords;
  readonly #known: readonly number[];
  readonly #resultSize: number;
  readonly #ranker: Ranker;
  readonly #judgements = new Map<number, boolean>();
  #ranking: { judgements: number; rows: number[] } | undefined;
  #assessment: Assessment | undefined;
  #nearestTo: ReturnType<typeof nearestAmong> | undefined;

  /** Pools of the same records and question may share a `ranker`, which holds no labels. */
  constructor(
    records: PoolRecords,
    { question, known = [], resultSize = 0 }: Omit<PoolInput, "records">,
    ranker = rankerOf(records, question),
  ) {
    this.#records = records;
    const knownIds = [...new Set(Array.from(known, String))];
    this.#known = knownIds.flatMap((id) => this.#records.rows.get(id) ?? []);
    this.missingKnown = knownIds.filter((id) => !this.#records.rows.has(id));
    this.#resultSize = Math.max(resultSize, this.#records.ids.length);
    this.#ranker = ranker;
  }

  /** A later judgement replaces an earlier one, and overrules "known". */
  judge(id: string, relevant: boolean): void {
    const row = this.#rowOf(id);
    if (typeof relevant !== "boolean") {
      throw new LumenError("invalid", "judgement-invalid", say`The judgement of "${id}" must be true or false.`);
    }
    if (this.#judgements.has(row)) this.#ranking = undefined;
    this.#judgements.set(row, relevant);
    this.#assessment = undefined;
    this.#nearestTo = undefined;
  }

  /** Unjudged ids, likeliest first. Known papers count as judged. */
  ranked(limit = Number.POSITIVE_INFINITY): string[] {
    const judgements = learntJudgements(this.#judgements.size);
    if (this.#ranking?.judgements !== judgements) {
      const labels = this.#labels(judgements);
      const model = this.#ranker.train(labels);
      const scores = new Float64Array(this.#records.ids.length);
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
    const relevant = [...this.#labels(this.#judgements.size).values()].filter(Boolean).length;
    if (relevant < FEWEST_RELEVANT) return this.ranked(count);
    // The very top is much like the known papers. Further down, a relevant paper shows what a clause would lose.
    const ranked = this.ranked();
    const step = Math.max(1, (ranked.length * this.#ranker.tuning.judgingDepth) / count);
    const length = Math.max(0, Math.min(count, ranked.length));
    return Array.from({ length }, (_, index) => ranked[Math.floor((index + 0.5) * step)] ?? "");
  }

  /** Up to three clauses, the recommended one first. Each keeps every known and judged-relevant paper. */
  suggestNarrowing(): Narrowing[] {
    return this.#assess().narrowings();
  }

  /** The share of the relevant papers, other than the known ones, that an edit keeps; null with too little evidence. */
  estimateRecall(keeps: (id: string, place: number) => boolean): Recall | null {
    const kept = this.#records.ids.map((id, row) => keeps(id, row));
    return this.#assess().recall((row) => Boolean(kept[row]));
  }

  /** Why a record stands where it does. The confidence leaves out any judgement of the record itself. */
  explain(id: string): Explanation {
    const row = this.#rowOf(id);
    const { matrix } = this.#ranker;
    const assessment = this.#assess();
    this.#nearestTo ??= nearestAmong(matrix, assessment.relevant);
    const nearest = this.#nearestTo(row);
    return {
      confidence: assessment.confidence(row),
      terms: termsThatCount(matrix, assessment.model, row, this.#records.unspaced.get(row) ?? { id }),
      nearest: nearest && { id: this.#idOf(nearest.row), similarity: nearest.similarity },
    };
  }

  #assess(): Assessment {
    if (!this.#assessment) {
      const labels = this.#labels(this.#judgements.size);
      const known = new Set(this.#known.filter((row) => labels.get(row)));
      this.#assessment = new Assessment(this.#ranker, { labels, known, resultSize: this.#resultSize });
    }
    return this.#assessment;
  }

  #labels(judgements: number): Labels {
    return new Map([...this.#known.map((row) => [row, true] as const), ...[...this.#judgements].slice(0, judgements)]);
  }

  #idOf(row: number): string {
    return this.#records.ids[row] ?? "";
  }

  #rowOf(id: string): number {
    const row = this.#records.rows.get(String(id));
    if (row !== undefined) return row;
    throw new LumenError("not-found", "record-not-in-pool", say`The pool has no record with the id "${id}".`, {
      next: say`Use the id of one of the records that the pool was made from.`,
    });
  }
}

/** How many of the judgements the ranking has learnt from. It depends on their number alone, not on when it was asked. */
function learntJudgements(judgements: number): number {
  let learnt = 0;
  for (let next = 1; next <= judgements; next += Math.max(1, Math.floor(next * RETRAINING_GROWTH))) learnt = next;
  return learnt;
}

function rankerOf({ corpus }: PoolRecords, question: string): Ranker {
  corpus.add({ id: "", title: question });
  return new Ranker(new TermMatrix(corpus, DEFAULT_TUNING), DEFAULT_TUNING);
}

export function createPool(input: PoolInput): Pool {
  const given = Array.from(input.records, toRecord);
  const records = new PoolRecords(given.length);
  for (const record of given) records.add(record.id, record);
  return new Pool(records, input);
}
