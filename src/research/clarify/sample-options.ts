import { matchingRecords } from "../../query/evaluate.ts";
import { term } from "../../query/tree.ts";
import { contentTerms } from "../../relevance/terms.ts";
import { type Theme, themeFinder, UNRELATED } from "../../relevance/themes.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Clarification } from "../brief.ts";
import { groupNamer } from "../evidence/phrases.ts";
import type { Wording } from "../wording/wording.ts";
import type { Cue } from "./cues.ts";
import { jurisdictionName, jurisdictionsIn } from "./jurisdictions.ts";
import type { TimeRange } from "./time-expression.ts";

type Option = Clarification["options"][number];

export interface Sample {
  /** The question without its time expression. */
  text: string;
  /** Best first, with distinct ids. */
  records: readonly SourceRecord[];
  wording: Wording;
  today: string;
}

export const MOST_OPTIONS = 4;
const EXAMPLES = 2;
const PHRASES_PER_LABEL = 2;

const textOf = ({ title = "", abstract = "" }: SourceRecord): string => `${title}\n${abstract}`;

export const exampleTitles = (records: readonly SourceRecord[]): string[] =>
  [...new Set(records.flatMap(({ title }) => title ?? []))].slice(0, EXAMPLES);

export function periodOption(label: string, timeRange: TimeRange, records: readonly SourceRecord[]): Option {
  const isLimit = timeRange.from !== undefined || timeRange.to !== undefined;
  const within = isLimit ? matchingRecords({ kind: "date", basis: "published", ...timeRange }, records) : records;
  return { label, parameters: { timeRange }, examples: exampleTitles(within) };
}

function commonest(values: readonly string[]): string | undefined {
  const count = (value: string) => values.filter((each) => each === value).length;
  return values.toSorted((a, b) => count(b) - count(a))[0];
}

const YEAR = "(?:19|20)\\d\\d";
const SPAN = new RegExp(`(${YEAR}) ?年? ?(?:[-–—~至到]|to|and) ?(${YEAR})`, "g");
const TOOK_OFFICE = /took office|elected|inaugurat|came to power|就[任職职]|上[任台]|[當当][選选]/i;
const LEFT_OFFICE = /left office|stepped down|resigned|term ended|卸任|下台|[屆届][滿满]/i;

/** The term of office as the records themselves give it. */
function termOfOffice(records: readonly SourceRecord[]): { from: string; to: string } | undefined {
  const clauses = records.flatMap((record) => textOf(record).split(/[,.;\n，。；]/));
  const yearOf = (event: RegExp) =>
    commonest(clauses.flatMap((clause) => (event.test(clause) && clause.match(YEAR)?.[0]) || []));
  const spans = clauses.flatMap((clause) => Array.from(clause.matchAll(SPAN), ([, from, to]) => `${from} ${to}`));
  const [from = yearOf(TOOK_OFFICE), to = yearOf(LEFT_OFFICE)] = commonest(spans)?.split(" ") ?? [];
  return from && to && from < to ? { from, to } : undefined;
}

function tenureOptions({ records, wording }: Sample): Option[] {
  const anyTime = periodOption(wording.published({}), {}, records);
  const term = termOfOffice(records);
  if (term) {
    const since = { from: term.to };
    return [
      periodOption(wording.inOffice(term), term, records),
      periodOption(wording.assessments(since), since, records),
      anyTime,
    ];
  }
  const years = records.flatMap(({ year }) => year ?? []).sort((a, b) => a - b);
  const split = years.slice(Math.floor(years.length / 2)).find((year) => year !== years[0]);
  if (split === undefined) return [];
  const halves = [{ to: String(split - 1) }, { from: String(split) }];
  return [...halves.map((range) => periodOption(wording.published(range), range, records)), anyTime];
}

function recencyOptions({ records, wording, today }: Sample): Option[] {
  const ranges = [1, 5, 10].map((years) => ({ from: String(Number(today.slice(0, 4)) - years) }));
  const limited = ranges.map((range) => periodOption(wording.published(range), range, records));
  const shown = limited.filter(({ examples }) => examples.length > 0);
  return [...(shown.length > 0 ? shown : limited), periodOption(wording.published({}), {}, records)];
}

/** A record is taken to be about the first jurisdiction that it names. */
function jurisdictionOptions({ text, records, wording }: Sample): Option[] {
  const groups = new Map<string, SourceRecord[]>();
  for (const record of records) {
    const [code] = jurisdictionsIn(textOf(record));
    if (code) groups.getOrInsert(code, []).push(record);
  }
  return [...groups]
    .filter(([, members]) => members.length >= records.length / 15)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_OPTIONS)
    .map(([code, members]) => {
      const entity = jurisdictionName(code, wording.language);
      return { label: `${text} (${entity})`, parameters: { entity }, examples: exampleTitles(members) };
    });
}

/** Of the splits into two, three and four themes, the finest whose themes stand nearly as far apart as any. */
function clearestThemes(records: readonly SourceRecord[]): Theme[] {
  const closest = (themes: readonly Theme[]) => Math.min(...themes.map(({ separation }) => separation));
  const splits = [MOST_OPTIONS, 3, 2].map(themeFinder(records));
  const clearest = Math.max(...splits.map(closest));
  return splits.find((themes) => closest(themes) >= 0.85 * clearest) ?? [];
}

/** A chosen option filters the search, and a good name alone would lose most of its theme. So telling words are added. */
function coveringWords(
  names: string[],
  { ids, terms }: Theme,
  records: readonly SourceRecord[],
  question: string,
): string[] {
  const asked = new Set(contentTerms(question));
  const holdersOf = (word: string) => matchingRecords(term(word), records).map(({ id }) => id);
  const covered = new Set(names.flatMap(holdersOf));
  const words = [...names];
  for (const word of terms.filter((each) => contentTerms(each).some((stem) => !asked.has(stem)))) {
    const holders = holdersOf(word);
    const inside = holders.filter((id) => ids.includes(id));
    if (inside.length * 2 <= holders.length || inside.every((id) => covered.has(id))) continue;
    words.push(word);
    for (const id of inside) covered.add(id);
  }
  return words;
}

function themeOptions({ text, records, wording }: Sample, type: "scope" | "entity", leastSeparation: number): Option[] {
  const byId = new Map(records.map((record) => [record.id, record]));
  const nameOf = groupNamer(records, text);
  return clearestThemes(records).flatMap((theme) => {
    const names = nameOf(theme.ids, PHRASES_PER_LABEL);
    const words = coveringWords(names, theme, records, text);
    if (words.length === 0 || theme.separation < leastSeparation) return [];
    return {
      label: wording.list(names.length > 0 ? names : words.slice(0, PHRASES_PER_LABEL)),
      parameters: { [type]: wording.list(words) },
      examples: exampleTitles(theme.ids.flatMap((id) => byId.get(id) ?? [])),
    };
  });
}

/** The choices that the sample shows for a cue. Fewer than two mean that it shows no ambiguity. */
export function sampleOptions({ reason }: Cue, sample: Sample): Option[] {
  switch (reason) {
    case "vague-period":
      return recencyOptions(sample);
    case "office-holder":
      return tenureOptions(sample);
    case "no-jurisdiction":
      return jurisdictionOptions(sample);
    case "namesakes":
      return themeOptions(sample, "entity", UNRELATED);
    case "few-concepts":
      return themeOptions(sample, "scope", 0);
  }
}
