import { z } from "zod";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { proseSchema } from "../../base/prose-schema.ts";
import { counted, formatCount, listed } from "../../base/wording.ts";
import type { Project } from "../project/project.ts";
import { SharedWork } from "../project/project-cache.ts";
import { type CountedSearch, countedSearches, wasAnswered } from "../search/counted-searches.ts";
import { countedGroups } from "./works.ts";

export const biasWarningSchema = z.object({
  kind: z.enum(["database", "language", "year", "venue", "citation", "publication"]),
  /** What was seen, with its figures. It is fit to print in a report. */
  message: proseSchema,
  /** What the researcher could do about it. */
  remedy: proseSchema,
});
export type BiasWarning = z.infer<typeof biasWarningSchema>;

export const COMPLETENESS_NOTE =
  "No search strategy guarantees completeness: relevant work may be unpublished, indexed elsewhere or described in other words.";

/** Under this many papers a share says little. */
const FEWEST_PAPERS = 20;
const WARNING_SHARES = { language: 0.95, venue: 0.25, years: 0.8 };
const YEAR_SPAN = 3;
const PREPRINT_SOURCES = ["arxiv", "europepmc", "openalex", "semanticscholar", "crossref"];

const FACETS = ["language", "year", "venue", "type"] as const;
type Profile = Record<(typeof FACETS)[number], Map<string, number>>;

const profiles = new SharedWork<Profile>();
const profileOf = (project: Project) => profiles.resultOf(project, project.state.groupedAt, () => readProfile(project));

/** Papers by each facet. It reads no abstract and no database's order, so a published bundle gives the same. */
async function readProfile(project: Project): Promise<Profile> {
  const profile: Profile = { language: new Map(), year: new Map(), venue: new Map(), type: new Map() };
  for await (const page of countedGroups(project)) {
    for (const records of page) {
      records.sort((a, b) => (a.key < b.key ? -1 : 1));
      for (const facet of FACETS) {
        const value = records.find(({ record }) => record[facet])?.record[facet]?.toString();
        if (value) profile[facet].set(value, (profile[facet].get(value) ?? 0) + 1);
      }
    }
  }
  return profile;
}

/** The value that most papers have, if their share reaches `share`. */
function dominant(counts: Map<string, number>, share: number, total = sumOf(counts)) {
  const [top] = [...counts].sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1));
  if (!top || total < FEWEST_PAPERS || top[1] < total * share) return undefined;
  return { value: top[0], count: top[1] === total ? say`all` : formatCount(top[1]), among: counted(total, "paper") };
}

const sumOf = (counts: Map<string, number>): number => [...counts.values()].reduce((sum, count) => sum + count, 0);

function inSpans(years: Map<string, number>): Map<string, number> {
  const from = (first: number) =>
    Array.from({ length: YEAR_SPAN }, (_, later) => years.get(String(first + later)) ?? 0).reduce((a, b) => a + b);
  return new Map([...years.keys()].map((year) => [year, from(Number(year))]));
}

const namesOf = (searches: CountedSearch[]): string[] => [
  ...new Set(searches.map(({ receipt }) => receipt.databaseName)),
];

function* warningsOf(searches: CountedSearch[], profile: Profile): Generator<BiasWarning> {
  const databases = searches.filter(({ route }) => route === "database");
  const isLimitedBy = (name: RegExp) => searches.some(({ limits }) => limits.some((limit) => name.test(limit)));
  const [only, second] = namesOf(databases);
  if (!second) {
    yield {
      kind: "database",
      message: only
        ? say`Only one database was searched, ${only}, and no single source covers a field.`
        : say`No bibliographic database was searched, and no single source covers a field.`,
      remedy: say`Add a database with different coverage.`,
    };
  }

  const language = dominant(profile.language, WARNING_SHARES.language);
  const remedy: Prose = say`Search without a language limit, or add a regional database.`;
  if (isLimitedBy(/\blanguage:/)) {
    yield { kind: "language", message: say`The search was limited by language, so work in others is missing.`, remedy };
  } else if (language) {
    const name = language.value.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
    const message = say`Of the ${language.among} whose language is known, ${language.count} are in ${name}.`;
    yield { kind: "language", message, remedy: say`Add a regional database, or terms in other languages.` };
  }

  const years = dominant(inSpans(profile.year), WARNING_SHARES.years, sumOf(profile.year));
  if (isLimitedBy(/\b(year|date|entered):/)) {
    const message: Prose = say`The search was limited by date, so work from other years is missing.`;
    yield { kind: "year", message, remedy: say`Search all years, unless the subject did not exist outside these.` };
  } else if (years) {
    const message = say`Of the ${years.among} whose year is known, ${years.count} appeared within ${YEAR_SPAN} years, from ${years.value}.`;
    yield { kind: "year", message, remedy: say`Check whether other years used other words for the subject.` };
  }

  const venue = dominant(profile.venue, WARNING_SHARES.venue);
  if (venue) {
    const message = say`Of the ${venue.among} whose venue is known, ${venue.count} appeared in ${venue.value}.`;
    yield { kind: "venue", message, remedy: say`Check whether other communities use other words for the subject.` };
  }

  yield searches.some(({ route }) => route === "citations")
    ? {
        kind: "citation",
        message: say`Citation searching favours much-cited work, and positive results are cited more often.`,
        remedy: say`Compare the findings of papers found only through citations with the rest.`,
      }
    : {
        kind: "citation",
        message: say`No citation search is recorded, so papers that use other words may be missing.`,
        remedy: byDoor({
          terminal: "Follow the citations of the relevant papers with `lumen citations`.",
          screen: say`Follow the citations of the relevant papers with a citation search, under Papers.`,
        }),
      };

  const hasPreprints =
    profile.type.has("preprint") ||
    databases.some(
      ({ receipt }) => PREPRINT_SOURCES.includes(receipt.database) || /rxiv|preprint/i.test(receipt.databaseName),
    );
  const lacking = [
    ...(searches.some(({ route }) => route === "register") ? [] : [say`study register`]),
    ...(hasPreprints ? [] : [say`preprint source`]),
  ];
  if (lacking.length > 0) {
    yield {
      kind: "publication",
      message: say`No ${listed(lacking, "or")} was searched, so unpublished and negative results may be under-represented.`,
      remedy: byDoor({
        terminal: "Add a source such as clinicaltrials, europepmc or arxiv, where it suits the field.",
        screen: say`Add a source such as ClinicalTrials.gov, Europe PMC or arXiv, where it suits the field.`,
      }),
    };
  }
  if (isLimitedBy(/\btype:/)) {
    const message: Prose = say`The search was limited by publication type, which can leave out grey literature.`;
    yield { kind: "publication", message, remedy: say`Search without the limit, and decide on types when screening.` };
  }
}

/** How the searches made, and the papers found, may be skewed. None until a search has been answered. */
export async function biasWarnings(project: Project): Promise<BiasWarning[]> {
  const searches = (await countedSearches(project)).filter(wasAnswered);
  return searches.length === 0 ? [] : [...warningsOf(searches, await profileOf(project))];
}
