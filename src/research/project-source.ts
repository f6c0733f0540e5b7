import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import { compileQuery, Searchable } from "../query/evaluate.ts";
import { printQuery } from "../query/write.ts";
import { contentTerms } from "../relevance/terms.ts";
import { allWorks } from "../review/papers/works.ts";
import type { Project } from "../review/project/project.ts";
import type { SourceRecord } from "../works/record.ts";
import { rarity } from "./evidence/topic.ts";
import type { QuestionSource } from "./searcher.ts";

/** BM25 over records in memory. */
class PaperIndex {
  readonly records: SourceRecord[] = [];
  readonly #lengths: number[] = [];
  /** The row of each occurrence of a term, in rising order. */
  readonly #rows = new Map<string, number[]>();

  add(record: SourceRecord): void {
    const row = this.records.push(record) - 1;
    const terms = contentTerms([record.title, record.abstract, ...(record.keywords ?? [])].join(". "));
    this.#lengths.push(terms.length);
    for (const term of terms) {
      const rows = this.#rows.get(term);
      if (rows) rows.push(row);
      else this.#rows.set(term, [row]);
    }
  }

  /** How often each row that has the term has it. */
  occurrences(term: string): Map<number, number> {
    const counts = new Map<number, number>();
    for (const row of this.#rows.get(term) ?? []) counts.set(row, (counts.get(row) ?? 0) + 1);
    return counts;
  }

  rank(text: string): SourceRecord[] {
    const meanLength = this.#lengths.reduce((sum, length) => sum + length, 0) / this.records.length;
    const scores = new Map<number, number>();
    for (const term of contentTerms(text)) {
      const counts = this.occurrences(term);
      const weight = rarity(counts.size, this.records.length);
      for (const [row, count] of counts) {
        const saturated = count / (count + 0.3 + (0.9 * (this.#lengths[row] ?? 0)) / meanLength);
        scores.set(row, (scores.get(row) ?? 0) + weight * saturated);
      }
    }
    return [...scores].sort(([, a], [, b]) => b - a).flatMap(([row]) => this.records[row] ?? []);
  }
}

async function indexPapers(project: Project): Promise<PaperIndex> {
  const index = new PaperIndex();
  for await (const works of allWorks(project)) {
    project.context.signal?.throwIfAborted();
    // References name a source's own ids, which mean nothing among merged works.
    for (const { id, record } of works) index.add({ ...record, id, references: undefined });
    const total = project.state.papersFound.unique;
    project.context.notify({ type: "progress", message: say`Reading the papers`, done: index.records.length, total });
  }
  return index;
}

/** The papers that a project has retrieved, as something to search. They are read when first needed. */
export function projectSource(project: Project): QuestionSource {
  if (project.state.papersFound.unique === 0) {
    throw new LumenError("invalid", "no-papers", say`Project "${project.id}" has no papers to ask about yet.`, {
      next: byDoor({
        terminal: "Retrieve some with `lumen run`, or name the sources to search with --source.",
        screen: say`Run the search first, or choose the sources to look in.`,
      }),
    });
  }
  let indexed: Promise<PaperIndex> | undefined;
  const papers = () => {
    indexed ??= indexPapers(project);
    return indexed;
  };
  return {
    info: {
      id: `project:${project.id}`,
      name: `Papers of project "${project.id}"`,
      platform: "Lumen journal",
      kind: "library",
      local: true,
    },
    keyOf: ({ id }) => id,
    render: (query) => ({ text: printQuery(query), filters: [], diagnostics: [], link: null }),
    async rank(text, { size, limits }) {
      const matches = limits && compileQuery(limits);
      const records = (await papers()).rank(text).filter((record) => matches?.(new Searchable(record)) ?? true);
      return {
        records: records.slice(0, size),
        total: records.length,
        sort: say`best match (BM25)`,
        warnings: [],
        requests: 0,
      };
    },
    async termCounts(terms) {
      const index = await papers();
      return { records: index.records.length, counts: terms.map((term) => index.occurrences(term).size) };
    },
  };
}
