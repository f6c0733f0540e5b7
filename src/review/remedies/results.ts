import { english, say } from "../../base/phrase.ts";
import { counted, distinct, formatCount, listed, sentences } from "../../base/wording.ts";
import { matchingRecords } from "../../query/evaluate.ts";
import { parseQuery } from "../../query/read.ts";
import { recordsOf } from "../diagnosis/known-grid.ts";
import { isBlock } from "../diagnosis/requirements.ts";
import { linksOf } from "../ranking/links.ts";
import { SHORT_RUN_SIZE } from "../search/proposal.ts";
import { isRestricted, TOO_MANY_HITS } from "./classify.ts";
import { readingsOf } from "./readings.ts";
import { call, link, type Remedy } from "./remedy.ts";
import { applying, otherSources, rewriting, type Seen, type Situation, without } from "./situation.ts";

/** More concepts than this fix each other's meaning, and looking for topics would only slow the test. */
const MOST_AMBIGUOUS_BLOCKS = 2;

const namesOf = (searches: readonly Seen[]) => listed(searches.map(({ receipt }) => receipt.databaseName));
export const idsOf = (searches: readonly Seen[]) => searches.map(({ receipt }) => receipt.database);
export const ADD_KNOWN = call(say`Name papers that the search ought to find`, "addKnown", {}, "ids");

export function emptyResults(situation: Situation, empty: readonly Seen[]): Remedy {
  const helps = situation.suggestions
    .filter(({ effect }) => empty.some(({ probe }) => effect.counts[probe.id]?.after))
    .map((each) => applying(situation, each));
  const [only] = empty;
  const isEverywhere = empty.length === situation.searches.length;
  const line = only?.emptiedBy?.line;
  const check = rewriting(
    line ? say`Check the spelling and fields of line ${line}` : say`Check the spelling and fields of the strategy`,
    isEverywhere || empty.length > 1 ? undefined : only?.probe.id,
  );
  const elsewhere = isEverywhere || !only ? otherSources(situation) : without(situation, only.receipt);
  const [first = check, second] = helps;
  const details = empty.flatMap(({ receipt, emptiedBy, probe }) =>
    [
      emptiedBy?.explanation,
      situation.searches.some(({ total }) => total) &&
        sentences(say`The topic may lie outside its scope.`, probe.source.info.coverage),
      receipt.reading && receipt.reading !== receipt.query && say`It read the query as: ${receipt.reading}`,
      ...receipt.warnings,
      ...receipt.losses.filter(({ effect }) => effect === "narrower").map(({ message }) => message),
    ].flatMap((text) => (text ? say`${receipt.databaseName}: ${text}` : [])),
  );
  return {
    outcome: "EMPTY_RESULTS",
    sources: idsOf(empty),
    summary: say`The search finds nothing in ${namesOf(empty)}.`,
    details: distinct(details),
    readings: [],
    first,
    fallback: elsewhere[0] ?? second ?? ADD_KNOWN,
    question: {
      text: say`Do you know a paper that it should find? The next test will say which line loses it.`,
      answers: [ADD_KNOWN, check],
    },
  };
}

export function tooBroad(situation: Situation, broad: readonly Seen[]): Remedy {
  const ways = situation.suggestions
    .filter(({ effect }) =>
      broad.some(({ probe, total }) => (effect.counts[probe.id]?.after ?? Infinity) < (total ?? 0)),
    )
    .map((each) => applying(situation, each));
  const judge = call(say`Judge a sample, so that edits can be fitted to what you want`, "nextToJudge");
  const accept = call(say`Approve it as it is, with a reason`, "approve", {}, "reason");
  return {
    outcome: "QUERY_TOO_BROAD",
    sources: idsOf(broad),
    summary: say`${formatCount(TOO_MANY_HITS)} or more hits in ${namesOf(broad)}: more than most teams can screen.`,
    details: [],
    readings: [],
    first: ways[0] ?? judge,
    fallback: call(say`Approve a short run of the first ${SHORT_RUN_SIZE} hits in each source`, "approve", {
      shortRun: true,
    }),
    question: { text: say`Which way of narrowing suits your question?`, answers: [...ways, judge, accept] },
  };
}

/** A reading that would lose a known paper is offered only as a preview. */
export function ambiguity({ sample, searches, planVersion }: Situation): Remedy | undefined {
  if (searches.every(({ probe }) => probe.requirements.filter(isBlock).length > MOST_AMBIGUOUS_BLOCKS))
    return undefined;
  const known = searches.flatMap((each) => recordsOf(each.known));
  const readings = readingsOf(sample)
    .map((reading) => ({ reading, kept: matchingRecords(parseQuery(reading.filter), known).length }))
    .sort((a, b) => b.kept - a.kept);
  const [likeliest] = readings;
  if (!likeliest) return undefined;
  const preview = ({ label, filter: clause }: typeof likeliest.reading) =>
    call(say`See what keeping only "${label}" would do`, "previewEdit", { edit: { kind: "require", clause } });
  const answers = readings.map(({ reading, kept }) => {
    const input = { edit: { kind: "require", clause: reading.filter }, expectedVersion: planVersion };
    return kept < known.length ? preview(reading) : call(say`Keep only "${reading.label}"`, "applyEdit", input);
  });
  return {
    outcome: "AMBIGUOUS_TERMINOLOGY",
    sources: idsOf(searches.filter((each) => each.sample.length > 0)),
    summary: say`The sampled hits fall into ${readings.length} unrelated topics, so a term may have several meanings.`,
    details: [],
    readings: readings.map(({ reading }) => reading),
    first: preview(likeliest.reading),
    fallback: call(say`Judge a sample, to show which topic you mean`, "nextToJudge"),
    question: { text: say`Which of these do you mean?`, answers },
  };
}

export function restrictedAccess(
  { searches, resolverUrl, assumptions }: Situation,
  restricted: readonly Seen[],
): Remedy | undefined {
  const records = restricted.flatMap(({ sample }) => sample);
  const closed = records.filter(isRestricted);
  const open = new Map(
    searches
      .flatMap(({ sample }) => sample)
      .map((each) => [each.doi, linksOf(each, resolverUrl).openCopy])
      .flatMap(([doi, url]) => (doi && url ? [[doi, url] as const] : [])),
  );
  const record = closed.find(({ doi }) => doi && open.has(doi)) ?? closed[0];
  if (!record) return undefined;
  const title = record.title ?? record.id;
  const scholar = `https://scholar.google.com/scholar?${new URLSearchParams({ q: `"${title}"` })}`;
  const viaLibrary =
    link(say`Ask your library for it, or for an interlibrary loan`, linksOf(record, resolverUrl).resolver) ??
    call(
      say`Set your library's link resolver, for its holdings and interlibrary loans`,
      "setSetting",
      { name: "resolverUrl" },
      "value",
    );
  const abstractOnly = "Papers without an open copy are read as abstract only.";
  return {
    outcome: "ACCESS_RESTRICTED",
    sources: idsOf(restricted),
    summary: say`${formatCount(closed.length)} of the ${counted(records.length, "top hit")} in ${namesOf(restricted)} are abstract only. They still count as found.`,
    details: [say`For example: ${title}`],
    readings: [],
    first: link(say`Read its open copy`, open.get(record.doi ?? "")) ?? {
      kind: "link",
      label: say`Look for an open copy of it`,
      url: scholar,
    },
    fallback: viaLibrary,
    question: {
      text: say`Are abstracts enough for now?`,
      answers: [
        call(say`Yes: note it among the assumptions`, "editBox", {
          assumptions: [...new Set([...assumptions.map(english), abstractOnly])],
        }),
        viaLibrary,
      ],
    },
  };
}
