import { contentTerms } from "../../relevance/terms.ts";
import type { Claim } from "../brief.ts";
import type { Item } from "../evidence/evidence.ts";
import { sharedSubjects } from "../evidence/phrases.ts";
import { missingWords } from "../evidence/topic.ts";
import { draftDigest } from "./digest.ts";
import { findGap } from "./gap-queries.ts";
import type { Desk, Roles } from "./roles.ts";

const MOST_THEMES = 4;

const citedIds = (claims: readonly Claim[]) =>
  new Set(claims.flatMap(({ citations }) => citations.map(({ id }) => id)));

/** The weightiest word of the question that the best work has and this one lacks, if it is a weighty one. */
function keyWordLacking(item: Item, best: Item, { text, ranking: { topic } }: Desk): string | undefined {
  const { title, sentences } = item.reading;
  const [lacking] = topic.terms
    .filter(
      ({ term, isSubject }) =>
        isSubject &&
        best.reading.counts.has(term) &&
        ![title, ...sentences].some((each) => topic.termsIn(each).has(term)),
    )
    .filter(({ weight }) => weight >= topic.weight / topic.terms.length)
    .sort((a, b) => b.weight - a.weight);
  const word = lacking && missingWords(text, [item.reading]).find((each) => contentTerms(each).includes(lacking.term));
  // A letter or number alone says nothing: "vitamin D", "IL-6".
  return word?.length === 1 ? (new RegExp(`\\p{L}+[ -]${word}\\b`, "u").exec(text)?.[0] ?? word) : word;
}

/** Works that bear on only part of the question come last, under the word that they lack. The rest go by subject. */
function underThemes(desk: Desk, claims: readonly Claim[]): Claim[] {
  const { ranking, wording, text } = desk;
  const ids = citedIds(claims);
  const works = ranking.items.filter(({ id }) => ids.has(id));
  const [best] = works;
  // The links of a chain answer the question together.
  if (!best || ranking.chain) return [...claims];
  const themeOf = new Map<string, string>();
  for (const item of works) {
    const word = keyWordLacking(item, best, desk);
    if (word) themeOf.set(item.id, wording.notMentioning(word));
  }
  const partial = new Set(themeOf.keys());
  const records = works.filter(({ id }) => !partial.has(id)).map(({ id, record }) => ({ ...record, id }));
  const subjects = sharedSubjects(records, text).slice(0, MOST_THEMES);
  const isDivided = subjects.length > 1 && subjects.flatMap((each) => each.ids).length >= 0.75 * records.length;
  for (const { name, ids } of isDivided ? subjects : []) {
    for (const id of ids)
      themeOf.set(
        id,
        name.replace(/^[a-z](?=[a-z]+\b)/, (first) => first.toUpperCase()),
      );
  }
  // What has no theme is shown last, so it needs a heading only if it is the main part.
  const unthemed = themeOf.size > 0 && !isDivided ? wording.closest : undefined;
  const workOf = ({ citations }: Claim) => citations[0]?.id ?? "";
  return claims
    .toSorted((a, b) => Number(partial.has(workOf(a))) - Number(partial.has(workOf(b))))
    .map((claim) => ({ ...claim, theme: themeOf.get(workOf(claim)) ?? unthemed }));
}

/** The roles with no model. They quote and never conclude: shared words cannot tell support from contradiction. */
export const extractiveRoles: Roles = {
  async analyse(desk, { maySearch }) {
    const gap = maySearch ? await findGap(desk) : undefined;
    return gap?.queries.length
      ? { status: "SEARCH_REQUIRED", ...gap }
      : { status: "DRAFT_READY", ...draftDigest(desk) };
  },

  async review({ passages, wording }, { claims }) {
    const ids = citedIds(claims);
    const bare = passages.filter(({ item }) => ids.has(item.id) && !item.record.abstract).length;
    const caveats = [ids.size === 1 && wording.oneWorkOnly, bare > 0 && wording.titlesOnly(bare)];
    return { verdict: "ACCEPT", caveats: caveats.filter((caveat) => caveat !== false) };
  },

  write: async (desk, claims) => underThemes(desk, claims),
};
