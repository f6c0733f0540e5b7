import { type Prose, say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import type { SourceRecord } from "../../works/record.ts";
import { progressOf } from "../grounding/next-action.ts";
import type { Project } from "../project/project.ts";
import { linksOf } from "../ranking/links.ts";
import { SHORT_RUN_SIZE } from "../search/proposal.ts";
import type { Receipt } from "../search/receipt.ts";
import { isRestricted, plainClasses } from "./classify.ts";
import { notZero } from "./failures.ts";
import { type Action, call, link, type OutcomeClass, type Reading, type Remedy } from "./remedy.ts";

type Advice = [summary: Prose, first: Action, fallback: Action, question: Prose];

/** Help for a search that the caller ran. Lumen cannot try edits on their tool, so each action plans another search. */
export function reportedRemedies(
  { state, context }: Project,
  receipt: Receipt,
  records: readonly SourceRecord[],
  readings: Reading[],
): Remedy[] {
  const { database, databaseName: name, query, filtersApplied: filters, failure } = receipt;
  const plan = (label: Prose, change: object) => call(label, "planSearch", { database, query, filters, ...change });
  const reword = (label: Prose) => call(label, "planSearch", { database, filters }, "query");
  const other = state.choices.plan.sources.find(
    (source) => source !== database && progressOf(state, source) === "not-searched",
  );
  const elsewhere = other
    ? plan(say`Search ${other}`, { database: other })
    : call(say`Search another source`, "planSearch", { query }, "database");
  const again = plan(
    failure?.retryAfterSeconds
      ? say`Search again in ${counted(Math.ceil(failure.retryAfterSeconds), "second")}`
      : say`Search again`,
    {},
  );
  const failed = (what: Prose, first = again): Advice => [
    notZero(what),
    first,
    elsewhere,
    say`Does the review need ${name}?`,
  ];

  const byReading = readings.map(({ label, filter }) =>
    plan(say`Keep only "${label}"`, { query: `(${query}) AND (${filter})` }),
  );
  const closed = records.find(isRestricted);
  const advice: Partial<Record<OutcomeClass, Advice>> = {
    SOURCE_UNAVAILABLE: failed(say`${name} gave no usable answer.`),
    RATE_LIMITED: failed(say`${name} is limiting requests.`),
    KEY_REFUSED: failed(say`${name} refused the key.`, plan(say`Mend the tool's key, then search again`, {})),
    QUERY_REFUSED: failed(say`${name} refused the query.`, reword(say`Check the query's syntax`)),
    EMPTY_RESULTS: [
      say`The search finds nothing in ${name}.`,
      filters.length > 0
        ? plan(say`Search without the filters`, { filters: [] })
        : reword(say`Check the spelling, add synonyms or drop a concept`),
      elsewhere,
      say`Do you know a paper that it should find?`,
    ],
    QUERY_TOO_BROAD: [
      say`${name} has more hits than most teams can screen.`,
      reword(say`Add a concept of the question to the query`),
      plan(say`Ask for a short run of the first ${SHORT_RUN_SIZE} hits`, {}),
      say`Which part of the question matters most?`,
    ],
    AMBIGUOUS_TERMINOLOGY: [
      say`The hits fall into ${readings.length} unrelated topics, so a term may have several meanings.`,
      byReading[0] ?? again,
      reword(say`Use a more specific term`),
      say`Which of these do you mean?`,
    ],
    ACCESS_RESTRICTED: [
      say`Most of these papers are abstract only. They still count as found.`,
      link(
        say`Ask your library for one, or for an interlibrary loan`,
        closed && linksOf(closed, context.settings.resolverUrl).resolver,
      ) ?? call(say`Set your library's link resolver`, "setSetting", { name: "resolverUrl" }, "value"),
      elsewhere,
      say`Are abstracts enough for now?`,
    ],
  };
  const outcomes = [
    ...plainClasses(receipt, records),
    ...(readings.length > 0 ? ["AMBIGUOUS_TERMINOLOGY" as const] : []),
  ];
  return outcomes.flatMap((outcome) => {
    const found = advice[outcome];
    if (!found) return [];
    const [summary, first, fallback, text] = found;
    const isAmbiguous = outcome === "AMBIGUOUS_TERMINOLOGY";
    const question = { text, answers: isAmbiguous ? byReading : [first, fallback] };
    return {
      outcome,
      sources: [database],
      summary,
      details: failure ? [failure.message] : [],
      readings: isAmbiguous ? readings : [],
      first,
      fallback,
      question,
    };
  });
}
