import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { SourceRecord } from "../record.ts";
import { candidatePairs } from "./candidates.ts";
import { agreeingFields, type Evidence } from "./evidence.ts";
import { type Group, Groups } from "./groups.ts";
import { arePlainlyUnrelated, explain, judge, relationOf } from "./judge.ts";
import type { Pair, Relation } from "./pairs.ts";
import { Profile } from "./profile.ts";
import type { Verdict } from "./verdict.ts";

/** A researcher's word on two records. A later one overrules an earlier one that it contradicts. */
export interface Decision {
  pair: Pair;
  same: boolean;
}

export interface Duplicates {
  groups: { ids: string[]; reasons: string[] }[];
  /** At most one pair for any two works. */
  uncertain: { pair: Pair; reason: string }[];
  /** The first of the pair is the `relation` of the second. */
  links: { pair: Pair; relation: Relation }[];
}

interface Match {
  a: Profile;
  b: Profile;
  verdict: Verdict;
  /** How many fields agree. */
  weight: number;
  evidence: Evidence;
}

const MOST_RECORDS = 2_000_000;
/** A group larger than this is made of copies, and its first members speak for the rest. */
const MEMBERS_CHECKED = 12;

const inOrder = (a: string, b: string): number => Number(a > b) - Number(a < b);
const idsOf = (a: Profile, b: Profile): Pair => [a.record.id, b.record.id];

function compareCandidates(profiles: readonly Profile[]) {
  const matches: Match[] = [];
  const related: { a: Profile; b: Profile; relation: Relation }[] = [];
  for (const [a, b] of candidatePairs(profiles)) {
    if (arePlainlyUnrelated(a, b)) continue;
    const { verdict, evidence } = judge(a, b);
    if (verdict === "distinct") {
      const [forwards, backwards] = [relationOf(evidence, a, b), relationOf(evidence, b, a)];
      if (forwards) related.push({ a, b, relation: forwards });
      else if (backwards) related.push({ a: b, b: a, relation: backwards });
    } else if (verdict !== "unproven") {
      if (verdict !== "doubtful") a.noteMatch(b);
      matches.push({ a, b, verdict, weight: agreeingFields(evidence, a).length, evidence });
    }
  }
  return { matches: matches.sort((one, other) => other.weight - one.weight), related };
}

/** True when some record of one group is known not to be some record of the other. */
function contradict(one: Group, other: Group, { verdict: link }: Match): boolean {
  return one.members.slice(0, MEMBERS_CHECKED).some((first) =>
    other.members.slice(0, MEMBERS_CHECKED).some((second) => {
      if (first.isMatchedWith(second)) return false;
      const { verdict } = first.record.id < second.record.id ? judge(first, second) : judge(second, first);
      return verdict === "distinct" || (verdict === "doubtful" && link !== "certain");
    }),
  );
}

/** The groups that fit two others which are not each other, as a bare title fits both an abstract and its paper. */
function ambiguousGroups(matches: Match[], groups: Groups): Set<Group> {
  const bestMatch = new Map<Group, { group: Group; match: Match }>();
  const ambiguous = new Set<Group>();
  for (const match of matches) {
    const [one, other] = [groups.of(match.a), groups.of(match.b)];
    if (one === other || contradict(one, other, match)) continue;
    for (const [own, rival] of [
      [one, other],
      [other, one],
    ] as const) {
      const best = bestMatch.get(own);
      if (!best) bestMatch.set(own, { group: rival, match });
      else if (best.group !== rival && best.match.weight === match.weight && contradict(best.group, rival, match))
        ambiguous.add(own);
    }
  }
  return ambiguous;
}

/** Keeps the first pair between any two groups. */
function oncePerPairOfGroups<Item extends { a: Profile; b: Profile }>(items: Item[], groups: Groups): Item[] {
  const seen = new Set<string>();
  return items.filter(({ a, b }) => {
    const key = JSON.stringify([a, b].map((profile) => groups.of(profile).members[0]?.record.id).sort());
    return groups.of(a) !== groups.of(b) && !seen.has(key) && seen.add(key);
  });
}

function applyDecisions(decisions: readonly Decision[], profiles: readonly Profile[], groups: Groups): void {
  const named = new Set(decisions.flatMap(({ pair }) => pair));
  const byId = new Map(
    profiles.filter(({ record }) => named.has(record.id)).map((profile) => [profile.record.id, profile]),
  );
  for (const { pair, same } of decisions.toReversed()) {
    const [a, b] = pair.map((id) => byId.get(id));
    if (!a || !b || !groups.canJoin(a, b)) continue;
    if (same) groups.join(a, b, "Merged by the researcher");
    else groups.bar(a, b);
  }
}

/**
 * Contradictions are looked for in `matched`, which knows no decisions: when the researcher merges two works that
 * contradict each other, their records must not fall out.
 */
function applyMatches(matches: Match[], groups: Groups, matched: Groups): void {
  const isBarred = ({ a, b }: Match) => groups.of(a) !== groups.of(b) && !groups.canJoin(a, b);
  for (const verdict of ["certain", "likely"]) {
    const round = matches.filter((match) => match.verdict === verdict && !isBarred(match));
    const ambiguous = verdict === "likely" ? ambiguousGroups(round, matched) : new Set<Group>();
    for (const match of round) {
      const { a, b, evidence } = match;
      const [one, other] = [matched.of(a), matched.of(b)];
      if (one === other || isBarred(match) || ambiguous.has(one) || ambiguous.has(other)) continue;
      if (contradict(one, other, match)) continue;
      const reason = explain(evidence, a, b);
      matched.join(a, b, reason);
      if (groups.canJoin(a, b)) groups.join(a, b, reason);
    }
  }
}

/** Groups the records that describe one publication. Ids must be unique; the order of the records does not matter. */
export function findDuplicates(records: readonly SourceRecord[], decisions: readonly Decision[] = []): Duplicates {
  if (records.length > MOST_RECORDS) {
    throw new LumenError(
      "too-large",
      "too-many-records",
      say`At most ${formatCount(MOST_RECORDS)} records can be deduplicated at once.`,
    );
  }
  const profiles = records.toSorted((a, b) => inOrder(a.id, b.id)).map((record) => new Profile(record));
  const groups = new Groups();
  applyDecisions(decisions, profiles, groups);
  const { matches, related } = compareCandidates(profiles);

  applyMatches(matches, groups, decisions.length > 0 ? new Groups() : groups);

  const open = matches.filter(({ a, b }) => groups.canJoin(a, b));
  const byPair = (one: { pair: Pair }, other: { pair: Pair }) =>
    inOrder(one.pair[0], other.pair[0]) || inOrder(one.pair[1], other.pair[1]);
  return {
    groups: groups
      .merged()
      .map(({ members, reasons }) => ({
        ids: members.map(({ record }) => record.id).sort(),
        reasons: [...reasons].sort(),
      }))
      .sort((one, other) => inOrder(one.ids[0] ?? "", other.ids[0] ?? "")),
    uncertain: oncePerPairOfGroups(open, groups)
      .map(({ a, b, verdict, evidence }) => ({
        pair: idsOf(a, b),
        reason:
          verdict === "certain" || verdict === "likely"
            ? `${explain(evidence, a, b)}; but one also matches a record that the other does not`
            : explain(evidence, a, b),
      }))
      .sort(byPair),
    links: oncePerPairOfGroups(related, groups).map(({ a, b, relation }) => ({ pair: idsOf(a, b), relation })),
  };
}
