import { Pool } from "../../relevance/pool.ts";
import { PoolRecords } from "../../relevance/pool-records.ts";
import { tokenize } from "../../text/tokenize.ts";
import { type SourceRecord, splitRecordKey } from "../../works/record.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState } from "../project/state.ts";

/** One paper, named by the key of its first record. */
export interface Member {
  key: string;
  record: SourceRecord;
}

export const judgementsOf = (state: ProjectState) => Object.entries(state.collections.judgements ?? {});

/** The judged papers that `wanted` picks, as they were when they were judged. */
export async function judgedPapers(
  project: Project,
  wanted: (key: string, relevant: boolean | null) => boolean,
): Promise<Member[]> {
  const judged = judgementsOf(project.state).filter(([key, { relevant }]) => wanted(key, relevant));
  const hashes = judged.map(([, { record }]) => record);
  const records = await project.journal.blobs<SourceRecord>(project.id, hashes);
  return judged.flatMap(([key], index) => records.slice(index, index + 1).map((record) => ({ key, record })));
}

const marksOf = ({ doi, pmid, title, year }: SourceRecord): string[] =>
  [doi, pmid, title && `${tokenize(title).join("")} ${year}`].flatMap((mark) => mark || []);

/** Papers from several sources, each once. A quick match on identifiers and exact titles is enough for a sample. */
export class Members {
  readonly list: Member[] = [];
  /** The member's key, by the key of each of its records. */
  readonly keys = new Map<string, string>();
  readonly #byMark = new Map<string, string>();
  /** The first `#marked` members can be found by their marks. Papers of one source alone need none. */
  #marked = 0;
  #onlySource: string | null | undefined;

  /** Returns the member's key. */
  add(key: string, record: SourceRecord): string {
    const present = this.keys.get(key);
    if (present) return present;
    const { source } = splitRecordKey(key);
    if (this.#onlySource === undefined) this.#onlySource = source;
    if (this.#onlySource !== source) this.#onlySource = null;
    const twin = this.#onlySource === null ? this.#twinOf(source, record) : undefined;
    if (!twin) this.list.push({ key, record });
    this.keys.set(key, twin ?? key);
    return twin ?? key;
  }

  #twinOf(source: string, record: SourceRecord): string | undefined {
    for (const member of this.list.slice(this.#marked)) {
      for (const mark of marksOf(member.record)) this.#byMark.set(mark, member.key);
    }
    this.#marked = this.list.length;
    const marks = marksOf(record);
    const twin = marks.map((mark) => this.#byMark.get(mark)).find((each) => each && !each.startsWith(`${source}/`));
    if (twin) for (const mark of marks) this.#byMark.set(mark, twin);
    return twin;
  }

  /** Adds a paper that is already deduplicated, with the keys of all its records. */
  addWork(key: string, record: SourceRecord, recordKeys: readonly string[]): void {
    this.list.push({ key, record });
    for (const each of [key, ...recordKeys]) this.keys.set(each, key);
    this.#onlySource = null;
  }

  /** Adds judged papers that are not there yet, because they still say what is relevant. */
  async addJudged(project: Project): Promise<void> {
    for (const { key, record } of await judgedPapers(project, (each) => !this.keys.has(each))) this.add(key, record);
  }
}

/** The judgement of each member that has one. Null is "cannot tell". */
export function verdictsOf(state: ProjectState, keys: ReadonlyMap<string, string>): Map<string, boolean | null> {
  return new Map(judgementsOf(state).map(([key, { relevant }]) => [keys.get(key) ?? key, relevant]));
}

/** A relevance model of some papers that follows the researcher's judgements without reading the papers again. */
export class Learner {
  readonly pool: Pool;
  readonly #keys: ReadonlyMap<string, string>;
  readonly #taught = new Map<string, boolean>();

  /** `read` may already hold the first members. */
  constructor(
    state: ProjectState,
    members: Members,
    known: Iterable<string>,
    { resultSize, read = new PoolRecords(members.list.length) }: { resultSize?: number; read?: PoolRecords },
  ) {
    for (const { key, record } of members.list) read.add(key, record);
    this.pool = new Pool(read, { question: state.choices.question, known, resultSize });
    this.#keys = members.keys;
    this.follow(state);
  }

  /** False when it cannot: a judgement was withdrawn, or is of a paper that it has not read. */
  follow(state: ProjectState): boolean {
    const verdicts = verdictsOf(state, this.#keys);
    if ([...verdicts.keys()].some((key) => !this.#keys.has(key))) return false;
    if ([...this.#taught.keys()].some((key) => (verdicts.get(key) ?? null) === null)) return false;
    for (const [key, relevant] of verdicts) {
      if (relevant === null || this.#taught.get(key) === relevant) continue;
      this.pool.judge(key, relevant);
      this.#taught.set(key, relevant);
    }
    return true;
  }
}
