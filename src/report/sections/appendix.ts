import { english } from "../../base/phrase.ts";
import { capitalised, formatCount, listOf } from "../../base/wording.ts";
import type { Receipt, Status } from "../../review/search/receipt.ts";
import { type Block, list, paragraph, table } from "../document.ts";
import type { Facts, Search, SearchedSource } from "../facts.ts";
import { ANSWER_NEEDED } from "../formats.ts";
import { asSentence, countOrUnknown, distinct, groupBy, limitInWords, longDate, sentences } from "../prose.ts";
import { briefSearches, hasUnconfirmedQuery, withPlatform } from "../statements.ts";

const OUTCOMES: Record<Status, string> = {
  ok: "Complete",
  empty: "No hits",
  partial: "Partial",
  failed: "Failed",
  skipped: "Not run",
};

const KINDS: Partial<Record<Receipt["purpose"], string>> = {
  "short-run": "Short run",
  update: "Update",
  import: "Import",
  reported: "Reported",
  citations: "Citations",
};

/** The end of a message that tells Lumen's user, not the report's reader, what to do. */
const ADVICE = /(?<=\.) Check .*$/;

function searchRow({ counted }: Facts, { receipt, date }: Search): string[] {
  const { purpose, status, resultsCount, retrieved, reported } = receipt;
  const kind = KINDS[purpose] ?? "Full run";
  const isSample = purpose === "short-run" && status === "ok" && retrieved !== resultsCount;
  const isUnchecked = reported && status === "ok" && resultsCount === null;
  return [
    date ? longDate(date) : "not given",
    reported || purpose === "citations" ? kind : `${kind}, plan version ${receipt.planVersion}`,
    isSample ? "First hits" : isUnchecked ? "Not checked" : OUTCOMES[status],
    english(countOrUnknown(resultsCount)),
    formatCount(retrieved),
    formatCount(counted.get(receipt.id) ?? 0),
  ];
}

/** A run sends one query, so each line's hits come from a test that sent the very same. */
function lineCounts(facts: Facts, { database, query, reported, purpose }: Receipt): Block[] {
  if (reported || purpose === "citations") return [];
  const linesIn = ({ event }: (typeof tests)[number]) => event.test.diagnosis.sources[database]?.lines ?? [];
  const tests = facts.entries("tested").filter(({ event }) => event.test.results[database]?.query === query);
  const tested = tests.findLast((test) => linesIn(test).some(({ hits }) => hits !== null));
  if (!tested) return [paragraph("The lines were not counted one by one, as no test counted this query.")];
  const rows = linesIn(tested).map(({ number, text, label, hits }) => [
    number === null ? "Limits" : String(number),
    label ? `${text} [${label}]` : text,
    hits === null ? "not counted" : formatCount(hits),
  ]);
  const caption = `Hits for each line in the test of ${longDate(tested.event.test.timestamp)}, in Lumen's notation.`;
  return [table({ Line: 9, Search: 77, "Hits>": 14 }, rows, caption)];
}

function queryBlocks(search: Search): Block[] {
  const { query, filtersApplied, reading } = search.receipt;
  const code = (text: string): Block => ({ kind: "code", text });
  if (search.route === "other" && !query) return [];
  if (hasUnconfirmedQuery(search)) {
    const missing = `${ANSWER_NEEDED} The query that was run was not recorded.`;
    return query ? [paragraph(`${missing} The plan's query for this source was:`), code(query)] : [paragraph(missing)];
  }
  const beside = filtersApplied.filter((filter) => !query.includes(filter) && !search.limits.includes(filter));
  return [
    paragraph("", search.receipt.reported ? "Strategy, as reported" : "Strategy, exactly as sent"),
    code(query || "(nothing could be sent)"),
    ...(beside.length > 0 ? [paragraph("", "Filters sent with it"), code(beside.join("\n"))] : []),
    ...(reading && reading !== query ? [paragraph("", "As the source read it"), code(reading)] : []),
  ];
}

function strategy(facts: Facts, searches: [Search, ...Search[]]): Block[] {
  const latest = searches.at(-1) ?? searches[0];
  const { limits, limitsReason, receipt } = latest;
  const losses = receipt.losses.flatMap(({ effect, severity, message }) =>
    effect || severity !== "note" ? message.replace(ADVICE, "") : [],
  );
  const notes = searches.flatMap(({ receipt: { warnings }, date }) =>
    warnings
      // An import's reminders of what to give are said above, in the report's own words.
      .filter((warning) => !/\(--\w+\)/.test(warning))
      .map((warning) => (searches.length > 1 && date ? `${longDate(date)}: ${warning}` : warning)),
  );
  const limited = `${capitalised(listOf(limits.map(limitInWords)))}.`;
  return [
    ...queryBlocks(latest),
    ...(limits.length > 0
      ? [paragraph(sentences(limited, limitsReason && `Reason: ${asSentence(limitsReason)}`), "Limits.")]
      : []),
    table(
      { Date: 20, Search: 29, Outcome: 15, "Hits>": 12, "Retrieved>": 12, "Counted>": 12 },
      searches.map((search) => searchRow(facts, search)),
    ),
    ...lineCounts(facts, receipt),
    ...(losses.length > 0 ? [paragraph("", "Not searched as written"), ...list(losses)] : []),
    ...(notes.length > 0 ? [paragraph("", "Notes"), ...list(distinct(notes))] : []),
  ];
}

const sourceBlocks = (facts: Facts, source: SearchedSource): Block[] =>
  groupBy(source.searches, ({ receipt }) => [receipt.query, receipt.filtersApplied]).flatMap((searches, at, all) => [
    {
      kind: "heading",
      text: `${source.route === "citations" ? "Citation searching: " : ""}${withPlatform(source)}${all.length > 1 ? `, ${source.route === "citations" ? "search" : "strategy"} ${at + 1} of ${all.length}` : ""}`,
    },
    ...strategy(facts, searches),
  ]);

function supplementary(facts: Facts): Block[] {
  const rows = briefSearches(facts).map(({ timestamp, databaseName, query, status, retrieved, purpose }) => [
    longDate(timestamp),
    databaseName,
    purpose === "gap" ? "Gap" : "First",
    query,
    status === "failed" ? "failed" : formatCount(retrieved),
  ]);
  if (rows.length === 0) return [];
  return [
    { kind: "heading", text: "Other methods: searches made for briefs" },
    paragraph("These took only the best matches. Their records were read for a brief, and are not counted."),
    table({ Date: 19, Source: 18, Search: 9, Query: 44, "Records>": 10 }, rows),
  ];
}

export function appendix(facts: Facts): Block[] {
  const key =
    "Hits are as the source reported them, and retrieved records are those received. Counted leaves out records already counted under another search of the source, so it adds up to Table 1. Dates of Lumen's own searches are in UTC.";
  return [
    paragraph(facts.sources.length > 0 ? key : "No search has been run or imported yet."),
    ...facts.sources.flatMap((source) => sourceBlocks(facts, source)),
    ...supplementary(facts),
  ];
}
