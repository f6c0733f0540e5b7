import { plural } from "../../base/wording.ts";
import type { SourceRecord } from "../../works/record.ts";
import { progressOf } from "../grounding/next-action.ts";
import type { Project } from "../project/project.ts";
import { linksOf } from "../ranking/links.ts";
import { SHORT_RUN_SIZE } from "../search/proposal.ts";
import type { Receipt } from "../search/receipt.ts";
import { isRestricted, plainClasses } from "./classify.ts";
import { readingsOf } from "./readings.ts";
import { type Action, call, link, type OutcomeClass, type Remedy } from "./remedy.ts";

type Advice = [summary: string, first: Action, fallback: Action, question: string];

/** Help for a search that the caller ran. Lumen cannot try edits on their tool, so each action plans another search. */
export function reportedRemedies(
  { state, context }: Project,
  receipt: Receipt,
  records: readonly SourceRecord[],
): Remedy[] {
  const { database, databaseName: name, query, filtersApplied: filters, failure } = receipt;
  const plan = (label: string, change: object) => call(label, "planSearch", { database, query, filters, ...change });
  const reword = (label: string) => call(label, "planSearch", { database, filters }, "query");
  const other = state.choices.plan.sources.find(
    (source) => source !== database && progressOf(state, source) === "not-searched",
  );
  const elsewhere = other
    ? plan(`Search ${other}`, { database: other })
    : call("Search another source", "planSearch", { query }, "database");
  const again = plan(
    failure?.retryAfterSeconds
      ? `Search again in ${plural(Math.ceil(failure.retryAfterSeconds), "second")}`
      : "Search again",
    {},
  );
  const failed = (what: string, first = again): Advice => [
    `${name} ${what}. Its count is unknown, not zero.`,
    first,
    elsewhere,
    `Does the review need ${name}?`,
  ];

  const readings = readingsOf(records);
  const byReading = readings.map(({ label, filter }) =>
    plan(`Keep only "${label}"`, { query: `(${query}) AND (${filter})` }),
  );
  const closed = records.find(isRestricted);
  const advice: Partial<Record<OutcomeClass, Advice>> = {
    SOURCE_UNAVAILABLE: failed("gave no usable answer"),
    RATE_LIMITED: failed("is limiting requests"),
    KEY_REFUSED: failed("refused the key", plan("Mend the tool's key, then search again", {})),
    QUERY_REFUSED: failed("refused the query", reword("Check the query's syntax")),
    EMPTY_RESULTS: [
      `The search finds nothing in ${name}.`,
      filters.length > 0
        ? plan("Search without the filters", { filters: [] })
        : reword("Check the spelling, add synonyms or drop a concept"),
      elsewhere,
      "Do you know a paper that it should find?",
    ],
    QUERY_TOO_BROAD: [
      `${name} has more hits than most teams can screen.`,
      reword("Add a concept of the question to the query"),
      plan(`Ask for a short run of the first ${SHORT_RUN_SIZE} hits`, {}),
      "Which part of the question matters most?",
    ],
    AMBIGUOUS_TERMINOLOGY: [
      `The hits fall into ${readings.length} unrelated topics, so a term may have several meanings.`,
      byReading[0] ?? again,
      reword("Use a more specific term"),
      "Which of these do you mean?",
    ],
    ACCESS_RESTRICTED: [
      "Most of these papers are abstract only. They still count as found.",
      link(
        "Ask your library for one, or for an interlibrary loan",
        closed && linksOf(closed, context.settings.resolverUrl).resolver,
      ) ?? call("Set your library's link resolver", "setSetting", { name: "resolverUrl" }, "value"),
      elsewhere,
      "Are abstracts enough for now?",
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
