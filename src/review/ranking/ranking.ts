import { type Prose, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { Explanation } from "../../relevance/pool.ts";
import { PoolRecords } from "../../relevance/pool-records.ts";
import { fold } from "../../text/tokenize.ts";
import { isIdentifiedBy } from "../../works/identifiers.ts";
import { judgementsOf, Learner, Members, verdictsOf } from "../advice/learner.ts";
import { allWorks } from "../papers/works.ts";
import { knownPapers } from "../plan/known-papers.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState } from "../project/state.ts";
import type { Assessment, Order } from "./paper.ts";

const TOP = 20;
const FEWEST_WITH_CITATIONS = 50;
const HIGHLY_CITED_SHARE = 0.1;

/** All that is kept of a work between calls. */
interface Row {
  key: string;
  title: string | null;
  year: number | undefined;
  citations: number | undefined;
}

/** Where a work stands in a list, and why. */
export interface Standing extends Omit<Explanation, "nearest">, Pick<Assessment, "nearest" | "judgement"> {
  key: string;
  position: number;
}

/** Unknown values go last, whichever way the rest are sorted. */
function sortedBy(rows: readonly Row[], sortValue: (row: Row) => number | string | undefined): Row[] {
  const valued = rows.map((row) => ({ row, value: sortValue(row) }));
  const known = valued.flatMap(({ row, value }) => (value === undefined ? [] : [{ row, value }]));
  known.sort((a, b) => Number(a.value > b.value) - Number(a.value < b.value));
  return [...known, ...valued.filter(({ value }) => value === undefined)].map(({ row }) => row);
}

const SORT_VALUES: Record<Exclude<Order, "relevance">, (row: Row) => number | string | undefined> = {
  newest: ({ year }) => year && -year,
  oldest: ({ year }) => year,
  citations: ({ citations }) => citations && -citations,
  title: ({ title }) => (title ? fold(title).replace(/^[^\p{L}\p{N}]+/u, "") : undefined),
};

/** Every work of a project in each order. It removes none. */
export class Ranking {
  readonly #rows: ReadonlyMap<string, Row>;
  readonly #keys: ReadonlyMap<string, string>;
  readonly #titles: ReadonlyMap<string, string | undefined>;
  readonly #known: ReadonlySet<string>;
  readonly #learner: Learner;
  readonly #orders = new Map<Order, Row[]>();
  #verdicts = new Map<string, boolean | null>();
  #judgements = "";
  #titled: { from: readonly Row[]; text: string; rows: readonly Row[] } | undefined;

  private constructor(
    state: ProjectState,
    members: Members,
    rows: readonly Row[],
    known: ReadonlySet<string>,
    read: PoolRecords,
  ) {
    this.#rows = new Map(rows.map((row) => [row.key, row]));
    this.#keys = members.keys;
    this.#titles = new Map(members.list.map(({ key, record }) => [key, record.title]));
    this.#known = known;
    this.#learner = new Learner(state, members, known, { read });
    this.follow(state);
  }

  static async read(project: Project): Promise<Ranking> {
    const ids = knownPapers(project.state);
    const values = new Set<string | undefined>(ids.map(({ value }) => value));
    const members = new Members();
    const read = new PoolRecords(project.state.papersFound.unique);
    const rows: Row[] = [];
    const known = new Set<string>();
    for await (const works of allWorks(project)) {
      project.context.signal?.throwIfAborted();
      for (const { id: key, record, records } of works) {
        read.add(key, record);
        // Holding every abstract would take most of the memory, and much of the time.
        members.addWork(
          key,
          { id: key, title: record.title, doi: record.doi, pmid: record.pmid },
          records.map((each) => each.key),
        );
        rows.push({ key, title: record.title ?? null, year: record.year, citations: record.citedByCount });
        const named = records.filter(({ record: own }) =>
          [own.id, own.doi, own.pmid, own.arxivId].some((each) => values.has(each)),
        );
        if (named.some((each) => ids.some((id) => isIdentifiedBy(each.record, id)))) known.add(key);
      }
      project.context.notify({
        type: "progress",
        message: say`Ranking`,
        done: rows.length,
        total: project.state.papersFound.unique,
      });
    }
    await members.addJudged(project);
    return new Ranking(project.state, members, rows, known, read);
  }

  /** False when it has to be read anew to take in the latest judgements. */
  follow(state: ProjectState): boolean {
    const judgements = JSON.stringify(judgementsOf(state));
    if (judgements === this.#judgements) return true;
    if (!this.#learner.follow(state)) return false;
    this.#judgements = judgements;
    this.#verdicts = verdictsOf(state, this.#keys);
    this.#orders.delete("relevance");
    return true;
  }

  inOrder(order: Order): readonly Row[] {
    const rows =
      this.#orders.get(order) ??
      (order === "relevance" ? this.#byRelevance() : sortedBy([...this.#rows.values()], SORT_VALUES[order]));
    this.#orders.set(order, rows);
    return rows;
  }

  /** Those whose title holds each word of `text`, or a longer one. A scrolling list asks for the same many times. */
  withTitle(order: Order, text: string): readonly Row[] {
    const from = this.inOrder(order);
    if (this.#titled?.from !== from || this.#titled.text !== text) {
      const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
      const rows = from.filter(({ title }) => {
        const folded = fold(title ?? "");
        return words.every((word) => folded.includes(word));
      });
      this.#titled = { from, text, rows };
    }
    return this.#titled.rows;
  }

  #judgementOf(key: string): Assessment["judgement"] {
    const verdict = this.#verdicts.get(key);
    if (typeof verdict === "boolean") return verdict ? "relevant" : "not-relevant";
    if (this.#known.has(key)) return "known";
    return verdict === null ? "unsure" : null;
  }

  standingOf(key: string, position: number): Standing {
    const { nearest, ...rest } = this.#learner.pool.explain(key);
    return {
      ...{ key, position, judgement: this.#judgementOf(key) },
      ...rest,
      nearest: nearest && { title: this.#titles.get(nearest.id) ?? null, similarity: nearest.similarity },
    };
  }

  /** Says so when most of the top of a list is among the most cited tenth of the works. */
  citationWarning(order: Order): Prose | null {
    const counts = this.inOrder("citations").flatMap(({ citations }) => citations ?? []);
    if (counts.length < FEWEST_WITH_CITATIONS) return null;
    const threshold = counts[Math.floor(counts.length * HIGHLY_CITED_SHARE)] ?? 0;
    const cited = this.inOrder(order)
      .slice(0, TOP)
      .filter(({ citations = 0 }) => citations > threshold).length;
    if (cited < Math.min(TOP, counts.length * HIGHLY_CITED_SHARE) / 2 || cited < TOP / 4) return null;
    return say`The top of this list leans on highly cited work: ${cited} of the first ${TOP} have over ${formatCount(threshold)} citations, like only a tenth of the papers. Newer and less cited studies may be further down.`;
  }

  #byRelevance(): Row[] {
    const decided = [...new Set([...this.#known, ...this.#verdicts.keys()])];
    const judged = (...wanted: Assessment["judgement"][]) =>
      decided.filter((key) => wanted.includes(this.#judgementOf(key)));
    const keys = [...judged("known", "relevant"), ...this.#learner.pool.ranked(), ...judged("not-relevant")];
    return keys.flatMap((key) => this.#rows.get(key) ?? []);
  }
}
