import { type Prose, say } from "../base/phrase.ts";
import { formatCount, listed } from "../base/wording.ts";
import { edit } from "../review/project/edit.ts";
import type { Project } from "../review/project/project.ts";
import type { Item } from "./document.ts";
import type { Facts, SearchedSource } from "./facts.ts";
import { distinct, sentences } from "./prose.ts";
import {
  answerTo,
  citationStatement,
  deduplicationStatement,
  gapStatement,
  hasUnconfirmedQuery,
  importedStatement,
  lastSearched,
  limitsStatement,
  mainSearches,
  otherSourcesStatement,
  sourcesBy,
  updateStatement,
  withPlatform,
} from "./statements.ts";

declare module "../review/project/choices.ts" {
  interface CollectionEntries {
    /** By the number of the PRISMA-S item. */
    reportAnswers: string;
  }
}

/** An item's name, the question for a person, what the journal says, and whether that is enough. */
type Draft = [name: Prose, question: Prose, logged: string | null, complete: boolean];

/** Each of these hosts many databases, so its name alone does not say which was searched. */
const HOSTS = ["ovid", "ebsco", "proquest"];

const enumerated = (sources: SearchedSource[], describe: (source: SearchedSource) => string): string | null =>
  sources.length > 0 ? `${sources.map(describe).join("; ")}.` : null;

/** That nothing was logged does not show that nothing was done, so a person is asked. */
const ifLogged = (name: Prose, question: Prose, logged: string | null): Draft => [
  name,
  question,
  logged,
  logged !== null,
];
const asked = (name: Prose, question: Prose, logged: string | null = null): Draft => [name, question, logged, false];

function drafts(facts: Facts): Draft[] {
  const databases = sourcesBy(facts, "database");
  const main = sourcesBy(facts, "database", "register");
  const all = facts.sources.filter(({ answered }) => answered.length > 0);
  const searches = mainSearches(facts);
  const names = (among: typeof searches) => listed(distinct(among.map(({ receipt }) => receipt.databaseName)));
  const elsewhere = searches.filter(({ receipt }) => receipt.reported);
  const unnamed = searches.filter(
    ({ receipt }) => HOSTS.includes(receipt.database) && receipt.databaseName === receipt.platform,
  );
  const unconfirmed = searches.filter(hasUnconfirmedQuery);
  const ownQueries = searches.filter((search) => search.ownQuery || hasUnconfirmedQuery(search));
  const limits = limitsStatement(facts);
  return [
    [
      say`Database name`,
      unnamed.length > 0
        ? say`Which databases were searched on ${names(unnamed)}?`
        : say`Which databases were searched, and on which platforms?`,
      enumerated(databases, withPlatform),
      databases.length > 0 && unnamed.length === 0,
    ],
    [
      say`Multi-database searching`,
      say`Were several databases searched at once on one platform? If so, which?`,
      searches.length > elsewhere.length ? "Each source that Lumen searched was searched on its own." : null,
      searches.length > 0 && elsewhere.length === 0,
    ],
    ifLogged(
      say`Study registries`,
      say`Were any study registries searched?`,
      enumerated(sourcesBy(facts, "register"), withPlatform),
    ),
    asked(
      say`Online resources and browsing`,
      say`Were websites or print sources searched or browsed, and how?`,
      importedStatement(facts, "website"),
    ),
    ifLogged(
      say`Citation searching`,
      say`Were cited or citing references examined, and how?`,
      citationStatement(facts),
    ),
    asked(
      say`Contacts`,
      say`Were authors, experts or manufacturers asked for studies or data?`,
      importedStatement(facts, "organisation"),
    ),
    asked(
      say`Other methods`,
      say`Was any other source or method used?`,
      sentences(otherSourcesStatement(facts), gapStatement(facts)) || null,
    ),
    [
      say`Full search strategies`,
      unconfirmed.length > 0
        ? say`Exactly which query was run in ${names(unconfirmed)}?`
        : say`Exactly which queries were run?`,
      searches.length > unconfirmed.length ? "The appendix gives the strategies exactly as run." : null,
      searches.length > 0 && unconfirmed.length === 0,
    ],
    [
      say`Limits and restrictions`,
      ownQueries.length > 0
        ? say`Which limits were applied in ${names(ownQueries)}, and what is the reason for each limit?`
        : say`Which limits were applied, and what is the reason for each?`,
      limits.text,
      limits.complete,
    ],
    asked(
      say`Search filters`,
      say`Were published search filters used? If so, cite them and say how they were changed.`,
    ),
    asked(say`Prior work`, say`Was any strategy reused or adapted from an earlier review? If so, cite it.`),
    ifLogged(say`Updates`, say`Were the searches updated, and how?`, updateStatement(facts)),
    [
      say`Dates of searches`,
      say`On which date was each source last searched?`,
      enumerated(main, (source) => `${source.name}: ${lastSearched(source)}`),
      main.length > 0 && main.every((source) => source.lastSearched),
    ],
    asked(say`Peer review`, say`Was the strategy peer reviewed, for example with PRESS, and by whom?`),
    ifLogged(
      say`Total records`,
      say`How many records came from each source?`,
      enumerated(all, ({ name, route, records }) =>
        sentences(route === "citations" ? `${name}, citation searching:` : `${name}:`, formatCount(records)),
      ),
    ),
    ifLogged(
      say`Deduplication`,
      say`How were duplicates removed?`,
      all.length > 0 ? deduplicationStatement(facts) : null,
    ),
  ];
}

export const itemsOf = (facts: Facts): Item[] =>
  drafts(facts).map(([name, question, logged, complete], index) => {
    const answer = answerTo(facts, index + 1);
    return { number: index + 1, name, logged, question, answer, needsAnswer: !complete && answer === null };
  });

/** Null takes an answer back. */
export const answerItem = (project: Project, item: number, answer: string | null): Promise<boolean> =>
  edit(project, () => ({
    summary: answer === null ? say`Removed the answer to PRISMA-S item ${item}` : say`Answered PRISMA-S item ${item}`,
    reason: "",
    patch: { put: { reportAnswers: { [item]: answer } } },
  }));
