import type { Prose } from "../../base/phrase.ts";
import { joined, listOf, plural } from "../../base/wording.ts";
import type { Brief, Withheld } from "../brief.ts";
import type { TimeRange } from "../clarify/time-expression.ts";

const quoted = (words: readonly string[]) =>
  listOf(
    words.map((word) => `“${word}”`),
    "or",
  );

function period({ from, to }: TimeRange): string {
  if (from && to) return from === to ? `in ${from}` : `from ${from} to ${to}`;
  if (from) return `since ${from}`;
  return to ? `up to ${to}` : "at any time";
}

const CHECK_FAILURES: Record<Withheld["reason"], string> = {
  "no-citation": "it cites nothing",
  "not-retrieved": "its source was not retrieved",
  "quote-too-short": "its quotation is too short to check",
  "quote-not-found": "its quotation is not in its source",
  "number-not-quoted": "it has a number that its quotations lack",
};

/** The reason stays a phrase, so that the web app can give its own next step. */
const because = (text: string, reason: Prose): Prose => joined([text, reason], " ");

export const english = {
  language: "en" as const,
  list: (items: readonly string[]) => items.join(", "),

  ask: {
    time: "Which period do you mean?",
    scope: "The question is broad. Which side of it do you mean?",
    entity: "That name stands for more than one thing. Which do you mean?",
  },
  published: (range: TimeRange) => `Published ${period(range)}`,
  inOffice: (range: TimeRange) => `While in office: published ${period(range)}`,
  assessments: (range: TimeRange) => `Later assessments: published ${period(range)}`,

  sources: (names: readonly string[]) => `Searched: ${listOf(names)}.`,
  noDateLimit: "No date limit: none was asked for.",
  vagueDate: (words: string) => `No date limit: “${words}” names no period.`,
  dateFromWords: (range: TimeRange, words: string) => `“${words}” is read as: published ${period(range)}.`,
  dateChosen: (range: TimeRange) => `Published ${period(range)}, as you chose.`,
  focusChosen: (words: string) => `Narrowed to “${words}”, as you chose.`,
  sampleFailed: "The question may be ambiguous, but the sample that would show it failed, so it is taken as it stands.",
  answeredBefore: "Your earlier answer to the clarification of this question is used.",
  policy: {
    allowSites: "Only these sites:",
    blockSites: "Not these sites:",
    allowTypes: "Only these kinds:",
    blockTypes: "Not these kinds:",
  },

  noRecordCoversAll: (words: readonly string[]) => `The best match does not mention ${quoted(words)}.`,
  notInQuotedWorks: (words: readonly string[]) => `None of the quoted works mentions ${quoted(words)}.`,
  notInWorksRead: (words: readonly string[]) => `None of the works read mentions ${quoted(words)}.`,
  openGap: {
    "nothing-new": (gap: string) => `Still open, as a further search found nothing new: ${gap}`,
    failed: (gap: string) => `Still open, as the further search failed: ${gap}`,
  },
  closest: "Closest to the question",
  notMentioning: (word: string) => `Related, but with no mention of “${word}”`,
  oneWorkOnly: "Everything here comes from one work.",
  titlesOnly: (works: number) => `${plural(works, "quoted work")} had a title and no abstract.`,
  citesRetracted: (works: number) => `${plural(works, "cited work has", "cited works have")} been retracted.`,
  withheld: (claims: readonly Withheld[]) =>
    `${plural(claims.length, "claim")} failed the citation check and ${claims.length === 1 ? "is" : "are"} left out: ${[...new Set(claims.map(({ reason }) => CHECK_FAILURES[reason]))].join("; ")}.`,

  searchFailed: (source: string, reason: Prose) =>
    because(`The search of ${source} failed, so what it holds is unknown.`, reason),
  searchPartial: (source: string, reason: Prose) => because(`The search of ${source} is incomplete.`, reason),
  undated: (works: number) =>
    `${plural(works, "work")} with no date could not be checked against the date limit, and stayed in.`,
  fallback: (role: string, reason: Prose) =>
    because(`The model failed as ${role}, and the model-free ${role} took over.`, reason),
  iterationLimit: (limit: number, reason: string) =>
    `No draft was accepted within the limit of ${plural(limit, "iteration")}, so this is the best one. The last objection: ${reason}`,
  noDraftHeld: "No claim of the model's passed the citation check, so the sources are quoted instead.",

  basis: ({ read, works }: Brief["counts"]) =>
    `This brief rests on unscreened abstracts, not on full texts. ${read} of ${plural(works, "retrieved work")} ${read === 1 ? "was" : "were"} read.`,
  quotedOnly:
    "Sentences are quoted for sharing the question's words: a quoted source may agree with it or contradict it.",
  writtenBy: (model: string) =>
    `The model ${model} took part. Code checked each quotation and number, but not the model's reading of them, nor its gaps and caveats.`,
  insufficient:
    "Insufficient evidence: nothing retrieved answers the question. That does not show that no studies exist.",
  unanswered: "No answer: a search failed, so nothing can be said about whether studies exist.",
  tally: ({ retrieved, duplicates, outsideDates, removedByPolicy }: Brief["counts"]) =>
    `${plural(retrieved, "record")} retrieved: ${plural(duplicates, "duplicate")}, ${outsideDates} outside the dates, ${removedByPolicy} removed by the source policy.`,

  headings: {
    warnings: "Warnings",
    findings: "Findings",
    quotations: "What the sources say",
    other: "Other",
    conflict: "Conflicting findings",
    "against-premise": "Findings against the question's premise",
    gaps: "What the evidence does not cover",
    caveats: "Caveats",
    references: "References",
    assumptions: "Assumptions",
    searches: "Searches",
  },
  access: { open: "open access", "abstract-only": "abstract only" },
  kind: (kind: string) => kind.replaceAll("-", " "),
  unlabelled: "Where a reference shows no kind of source or access status, its record gives none.",
  retracted: "RETRACTED",
  untitled: "Untitled",
  receipt: "receipt",
  firstSearch: "first search",
  supplementarySearch: "supplementary search",
  outcome: (status: string, retrieved: number) =>
    status === "failed" ? "FAILED" : `${status}, ${plural(retrieved, "record")}`,
};
