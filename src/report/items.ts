import { formatCount, listOf } from "../base/wording.ts";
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
type Draft = [name: string, question: string, logged: string | null, complete: boolean];

/** Each of these hosts many databases, so its name alone does not say which was searched. */
const HOSTS = ["ovid", "ebsco", "proquest"];

const listed = (sources: SearchedSource[], describe: (source: SearchedSource) => string): string | null =>
  sources.length > 0 ? `${sources.map(describe).join("; ")}.` : null;

/** That nothing was logged does not show that nothing was done, so a person is asked. */
const ifLogged = (name: string, question: string, logged: string | null): Draft => [
  name,
  question,
  logged,
  logged !== null,
];
const asked = (name: string, question: string, logged: string | null = null): Draft => [name, question, logged, false];

function drafts(facts: Facts): Draft[] {
  const databases = sourcesBy(facts, "database");
  const main = sourcesBy(facts, "database", "register");
  const all = facts.sources.filter(({ answered }) => answered.length > 0);
  const searches = mainSearches(facts);
  const names = (among: typeof searches) => listOf(distinct(among.map(({ receipt }) => receipt.databaseName)));
  const elsewhere = searches.filter(({ receipt }) => receipt.reported);
  const unnamed = searches.filter(
    ({ receipt }) => HOSTS.includes(receipt.database) && receipt.databaseName === receipt.platform,
  );
  const unconfirmed = searches.filter(hasUnconfirmedQuery);
  const ownQueries = searches.filter((search) => search.ownQuery || hasUnconfirmedQuery(search));
  const limits = limitsStatement(facts);
  return [
    [
      "Database name",
      unnamed.length > 0
        ? `Which databases were searched on ${names(unnamed)}?`
        : "Which databases were searched, and on which platforms?",
      listed(databases, withPlatform),
      databases.length > 0 && unnamed.length === 0,
    ],
    [
      "Multi-database searching",
      "Were several databases searched at once on one platform? If so, which?",
      searches.length > elsewhere.length ? "Each source that Lumen searched was searched on its own." : null,
      searches.length > 0 && elsewhere.length === 0,
    ],
    ifLogged(
      "Study registries",
      "Were any study registries searched?",
      listed(sourcesBy(facts, "register"), withPlatform),
    ),
    asked(
      "Online resources and browsing",
      "Were websites or print sources searched or browsed, and how?",
      importedStatement(facts, "website"),
    ),
    ifLogged("Citation searching", "Were cited or citing references examined, and how?", citationStatement(facts)),
    asked(
      "Contacts",
      "Were authors, experts or manufacturers asked for studies or data?",
      importedStatement(facts, "organisation"),
    ),
    asked("Other methods", "Was any other source or method used?", gapStatement(facts)),
    [
      "Full search strategies",
      unconfirmed.length > 0
        ? `Exactly which query was run in ${names(unconfirmed)}?`
        : "Exactly which queries were run?",
      searches.length > unconfirmed.length ? "The appendix gives the strategies exactly as run." : null,
      searches.length > 0 && unconfirmed.length === 0,
    ],
    [
      "Limits and restrictions",
      ownQueries.length > 0
        ? `Which limits were applied in ${names(ownQueries)}, and what is the reason for each limit?`
        : "Which limits were applied, and what is the reason for each?",
      limits.text,
      limits.complete,
    ],
    asked("Search filters", "Were published search filters used? If so, cite them and say how they were changed."),
    asked("Prior work", "Was any strategy reused or adapted from an earlier review? If so, cite it."),
    ifLogged("Updates", "Were the searches updated, and how?", updateStatement(facts)),
    [
      "Dates of searches",
      "On which date was each source last searched?",
      listed(main, (source) => `${source.name}: ${lastSearched(source)}`),
      main.length > 0 && main.every((source) => source.lastSearched),
    ],
    asked("Peer review", "Was the strategy peer reviewed, for example with PRESS, and by whom?"),
    ifLogged(
      "Total records",
      "How many records came from each source?",
      listed(all, ({ name, route, records }) =>
        sentences(route === "citations" ? `${name}, citation searching:` : `${name}:`, formatCount(records)),
      ),
    ),
    ifLogged("Deduplication", "How were duplicates removed?", all.length > 0 ? deduplicationStatement(facts) : null),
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
    summary: `${answer === null ? "Removed the answer to" : "Answered"} PRISMA-S item ${item}`,
    reason: "",
    patch: { put: { reportAnswers: { [item]: answer } } },
  }));
