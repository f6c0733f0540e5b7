import { english, inEnglish } from "../../base/phrase.ts";
import { capitalised, formatCount, listOf, plural } from "../../base/wording.ts";
import { progressOf } from "../../review/grounding/next-action.ts";
import { COMPLETENESS_NOTE } from "../../review/papers/bias.ts";
import { unfinishedSearches } from "../../review/project/state.ts";
import { SHORT_RUN_SIZE } from "../../review/search/proposal.ts";
import { whyWithdrawn } from "../../review/search/receipt.ts";
import { type Block, list, paragraph } from "../document.ts";
import type { Facts, SearchedSource } from "../facts.ts";
import { ANSWER_NEEDED } from "../formats.ts";
import { asSentence, distinct, longDate, nameOf, opening, sentences, were } from "../prose.ts";
import { hasUnconfirmedQuery, sourcesBy } from "../statements.ts";
import { VERDICTS } from "./development.ts";

/** The searches that fell short and that no later one has made good. */
const shortOf = ({ searches }: SearchedSource) =>
  searches.filter(({ receipt }, at) => {
    const isShort = ({ status, purpose }: typeof receipt) =>
      ["partial", "failed"].includes(status) || purpose === "short-run";
    // Citation searches and imports stand side by side, where a later run of the plan replaces an earlier one.
    const replaces = (later: typeof receipt) =>
      later.query === receipt.query || (!receipt.reported && receipt.purpose !== "citations");
    const later = searches
      .slice(at + 1)
      .map((each) => each.receipt)
      .filter(replaces);
    const earlier = searches
      .slice(0, at)
      .map((each) => each.receipt)
      .filter(({ query }) => query === receipt.query);
    const isCovered = [...later, ...(receipt.purpose === "short-run" ? earlier : [])].some((each) => !isShort(each));
    return isShort(receipt) && !isCovered && (later.length === 0 || later.every(({ status }) => status === "failed"));
  });

export function shortfallStatement({ sources }: Facts): string | null {
  const names = distinct(sources.filter((source) => shortOf(source).length > 0).map(({ name }) => name));
  return names.length > 0 ? `The search of ${listOf(names)} was incomplete (see the limitations).` : null;
}

const shortfalls = ({ sources }: Facts): string[] =>
  sources.flatMap(shortOf).map(({ receipt, date, route }) => {
    const { databaseName, status, retrieved, resultsCount, failure } = receipt;
    const search = sentences(
      route === "citations" ? "The citation search" : "The search",
      `of ${databaseName}`,
      date && `on ${longDate(date)}`,
    );
    if (status === "failed") return sentences(`${search} failed, so its number of hits is unknown.`, failure?.message);
    const share = `${formatCount(retrieved)} of ${resultsCount === null ? "an unknown number of hits" : plural(resultsCount, "hit")}`;
    if (receipt.purpose === "short-run")
      return `${search} was a short run of at most ${SHORT_RUN_SIZE} records: ${share}.`;
    return `${search} was partial: ${share} ${were(retrieved)} retrieved. The appendix gives the details.`;
  });

function planGaps(facts: Facts): string[] {
  const { state, receipts, fromEarlierQueries } = facts;
  const names = (progress: string) =>
    state.choices.plan.sources
      .filter((source) => progressOf(state, source) === progress)
      .map((source) => receipts.find(({ database }) => database === source)?.databaseName ?? source);
  const [waiting, outdated] = [names("not-searched"), names("out-of-date")];
  const running = distinct(
    unfinishedSearches(state).flatMap(({ receipted, receipt }) => (receipted ? [] : receipt.databaseName)),
  );
  return [
    waiting.length > 0 && `${listOf(waiting)} ${were(waiting.length)} planned but not searched.`,
    outdated.length > 0 && `The strategy has changed since ${listOf(outdated)} ${were(outdated.length)} last searched.`,
    running.length > 0 && `A search of ${listOf(running)} has not finished, so the counts may change.`,
    fromEarlierQueries > 0 &&
      `${opening(fromEarlierQueries, "record")} ${were(fromEarlierQueries)} retrieved only by an earlier version of the strategy, and kept.`,
  ].filter((text) => text !== false);
}

function translation(facts: Facts): string[] {
  return sourcesBy(facts, "database", "register").flatMap(({ name, answered }) => {
    const effects = distinct(
      answered.flatMap(({ receipt }) => receipt.losses.flatMap(({ effect }) => effect ?? [])),
    ).sort();
    const words = effects.map((effect) => ({ broader: "widened", narrower: "narrowed", dropped: "dropped" })[effect]);
    return effects.length > 0
      ? `${name} could not search the strategy as written: parts were ${listOf(words, "or")}, as the appendix lists.`
      : [];
  });
}

function decisions(facts: Facts): string[] {
  const runs = facts.entries("run-started");
  const overridden = facts
    .entries("approved")
    .flatMap(({ event: { approval, proposal } }) =>
      approval.overrides && runs.some(({ event }) => event.approval === approval.hash)
        ? `The test found version ${proposal.planVersion} ${english(VERDICTS[approval.overrides])}. ${capitalised(nameOf(approval.by))} approved it, with the reason: ${asSentence(approval.reason ?? "")}`
        : [],
    );
  const untested = runs.flatMap(({ event: { skippedTest, searches } }) => {
    const search = facts.searches.find(({ receipt }) => searches.some(({ id }) => id === receipt.id));
    return skippedTest && search ? `Version ${search.receipt.planVersion} was run with its test skipped.` : [];
  });
  const exact = Object.values(facts.state.collections.exact ?? {}).map(({ source, clause }) => {
    const name = facts.sources.find((each) => each.source === source)?.name ?? source;
    return `Records from ${name} were set aside by software where their text failed the clause ${clause}, which the source had widened.`;
  });
  const withdrawn = facts.receipts.flatMap((receipt) => {
    const reason = inEnglish(whyWithdrawn(receipt));
    if (reason === undefined) return [];
    const search = `${receipt.imported ? "An import from" : "A search of"} ${receipt.databaseName}`;
    return sentences(`${search} was withdrawn, and is not counted.`, reason && `Reason: ${asSentence(reason)}`);
  });
  return [...overridden, ...untested, ...exact.sort(), ...withdrawn];
}

function secondHand({ searches }: Facts): string[] {
  const names = (among: typeof searches) => listOf(distinct(among.map(({ receipt }) => receipt.databaseName)));
  const reported = searches.filter(({ receipt }) => receipt.reported);
  const unconfirmed = reported.filter(hasUnconfirmedQuery);
  const assumed = reported.filter(({ receipt }) => receipt.imported?.countedAs?.basis === "assumed");
  const unapproved = reported.filter(({ receipt }) => receipt.approved === false);
  return [
    reported.length > 0 &&
      `Searches of ${names(reported)} were run outside Lumen; their queries, dates and hit counts are as reported to it.`,
    unapproved.length > 0 &&
      `${opening(unapproved.length, "search", "searches")} of ${names(unapproved)} ${were(unapproved.length)} made without a researcher's approval.`,
    unconfirmed.length > 0 && `The query that was run in ${names(unconfirmed)} was not recorded.`,
    assumed.length > 0 &&
      `${ANSWER_NEEDED} Records from ${names(assumed)} are counted under databases, but the kind of source was not given.`,
  ].filter((text) => text !== false);
}

function retractions(facts: Facts): string[] {
  const check = facts.entries("retractions-checked").at(-1);
  if (!check) return [];
  const { works, checked, retracted } = check.event;
  const found = `${formatCount(retracted.length)} had been retracted${retracted.length > 0 ? ", and were flagged but not removed" : ""}`;
  return [
    `On ${longDate(check.at)}, ${formatCount(checked)} of ${plural(works, "paper")} could be checked in Crossref; ${found}.`,
  ];
}

export function limitations(facts: Facts): Block[] {
  const deviations = [shortfalls, planGaps, translation, decisions, secondHand, retractions].flatMap((each) =>
    each(facts),
  );
  const bias = facts.bias.map(
    ({ kind, message }) => `${kind === "year" ? "Date" : capitalised(kind)} bias. ${message}`,
  );
  return [
    paragraph(english(COMPLETENESS_NOTE)),
    ...(deviations.length > 0
      ? [{ kind: "heading", text: "Conduct of the search" } as const, ...list(deviations)]
      : []),
    ...(bias.length > 0 ? [{ kind: "heading", text: "Possible bias" } as const, ...list(bias)] : []),
  ];
}
