import { type Prose, say } from "../../base/phrase.ts";
import { listed, sentences } from "../../base/wording.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import type { PaperId } from "../../works/identifiers.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Diagnosis, KnownCell, KnownRow } from "./diagnosis.ts";
import { distinctWords, type OwnWord, ownWords, shownAs, weighByCompany } from "./own-words.ts";
import type { Probe } from "./probe.ts";
import { clauseOf, isBlock, nameOf, type Requirement } from "./requirements.ts";

const WORDS_SHOWN = 3;
/** With fewer hits than this, a library is asked for other papers that show how a block's words are used. */
const FEWEST_EXAMPLES = 20;
const MOST_WEIGHED_PAPERS = 10;

/** How one known paper fares in one source. */
export interface Standing {
  id: PaperId;
  /** Null when it is not indexed there, undefined when the source cannot tell. */
  record: SourceRecord | null | undefined;
  /** Undefined when the source did not say. */
  found: boolean | undefined;
  failures: { requirement: Requirement; words: OwnWord[] }[];
}

export const meets = ({ query, excludes }: Requirement, record: SourceRecord): boolean =>
  compileQuery(query)(new Searchable(record)) !== excludes;

export const recordsOf = (standings: readonly Standing[]): SourceRecord[] =>
  standings.flatMap(({ record }) => record ?? []);

export async function findKnown(probe: Probe, ids: readonly PaperId[]): Promise<Standing[]> {
  const records = await probe.lookUp(ids);
  const standings = ids.map((id, index): Standing => ({ id, record: records[index], found: undefined, failures: [] }));
  const found = await probe.matching(probe.search.query, recordsOf(standings));
  for (const each of standings)
    each.found = each.record ? found?.has(each.record.id) : each.record === null ? false : undefined;
  return standings;
}

/** Fills in `failures`. A source may stem words or explode headings, so where the record leaves a doubt it is asked. */
export async function explainMisses(
  probe: Probe,
  standings: Standing[],
  sample: readonly SourceRecord[],
): Promise<void> {
  const { requirements, source } = probe;
  const missed = standings.filter(({ record, found }) => record && found === false);
  if (missed.length === 0) return;
  const isInDoubt = (record: SourceRecord) => requirements.filter((each) => !meets(each, record)).length !== 1;
  const doubted = source.info.local ? [] : recordsOf(missed).filter(isInDoubt);
  const answers = await Promise.all(requirements.map(({ query }) => probe.matching(query, doubted)));
  const found = [...sample, ...recordsOf(standings.filter((each) => each.found))].map((each) => new Searchable(each));
  const examples = new Map<Requirement, Searchable[]>();
  const wordsFor = async (record: SourceRecord, block: Requirement, isWeighed: boolean) => {
    const isShort = source.info.local && sample.length < FEWEST_EXAMPLES && !examples.has(block);
    if (isShort)
      examples.set(
        block,
        ((await probe.topHits(block.query, 50)) ?? []).map((each) => new Searchable(each)),
      );
    const words = ownWords(record, block, requirements, [...found, ...(examples.get(block) ?? [])]);
    return isWeighed ? weighByCompany(words, block, probe) : words;
  };
  for (const [place, { record, failures }] of missed.entries()) {
    if (!record) continue;
    for (const [index, requirement] of requirements.entries()) {
      const answer = doubted.includes(record) ? answers[index] : undefined;
      if (answer ? answer.has(record.id) !== requirement.excludes : meets(requirement, record)) continue;
      const isWeighed = source.info.local && place < MOST_WEIGHED_PAPERS;
      failures.push({ requirement, words: isBlock(requirement) ? await wordsFor(record, requirement, isWeighed) : [] });
    }
  }
}

function describeFailure({ requirement, words }: Standing["failures"][number], record: SourceRecord): Prose {
  const { query, isLimit, excludes } = requirement;
  const name = nameOf(requirement);
  if (query.kind === "date") {
    return record.year
      ? say`Removed by ${name}: it is from ${record.date ?? record.year}.`
      : say`Removed by ${name}: its record has no date.`;
  }
  if (isLimit || excludes) return say`Removed by ${name}.`;
  const instead = distinctWords(words, WORDS_SHOWN).map((word) => shownAs(word, say`"${word.text}"`));
  return sentences(
    say`Fails ${name}.`,
    instead.length > 0 &&
      (words[0]?.isForm
        ? say`It uses ${listed(instead)}.`
        : say`It has no form of these words, and may not name the concept. Its nearest are ${listed(instead)}.`),
    !record.abstract && say`Its record has no abstract.`,
  );
}

function cellOf({ record, found, failures }: Standing, { source: { info } }: Probe): KnownCell {
  const plain = (status: KnownCell["status"], explanation: Prose) => ({ status, failures: [], explanation });
  if (found) return plain("found", say`Found.`);
  if (record === null) return plain("not-indexed", say`Not indexed in ${info.name}.`);
  if (!record) return plain("unknown", say`${info.name} could not look it up.`);
  if (found === undefined)
    return plain("unknown", say`It is indexed, but ${info.name} did not say if the search finds it.`);
  if (failures.length === 0) {
    return plain(
      "missed",
      say`Its record meets every line, but ${info.name} does not find it. Check how it read the query.`,
    );
  }
  return {
    status: failures.every(({ requirement }) => requirement.isLimit) ? "removed-by-limit" : "failed-line",
    failures: failures.map(({ requirement, words }) => ({
      line: requirement.line,
      clause: clauseOf(requirement),
      usesInstead: distinctWords(words, WORDS_SHOWN).map((word) => shownAs(word)),
    })),
    explanation: sentences(...failures.map((failure) => describeFailure(failure, record))),
  };
}

export function knownGrid(
  ids: readonly PaperId[],
  columns: readonly { probe: Probe; known: readonly Standing[] }[],
): Pick<Diagnosis, "knownPapers" | "knownRecall"> {
  const knownPapers = ids.map((id, index): KnownRow => {
    const cells = columns.flatMap(({ probe, known }) => known.slice(index, index + 1).map((each) => ({ probe, each })));
    const [record] = recordsOf(cells.map(({ each }) => each));
    // A source that can never tell, as arXiv cannot by DOI, must not hide a miss. One that failed might have found it.
    const answers = cells
      .filter(({ probe, each }) => each.found !== undefined || probe.isIncomplete)
      .map(({ each }) => each.found);
    const isMissed = answers.length > 0 && answers.every((found) => found === false);
    return {
      id: id.value,
      title: record?.title ?? null,
      year: record?.year ?? null,
      found: answers.includes(true) ? true : isMissed ? false : null,
      sources: Object.fromEntries(cells.map(({ probe, each }) => [probe.id, cellOf(each, probe)])),
    };
  });
  const tally = (found: boolean | null) => knownPapers.filter((row) => row.found === found).length;
  return {
    knownPapers,
    knownRecall: { total: ids.length, found: tally(true), missed: tally(false), unknown: tally(null) },
  };
}
