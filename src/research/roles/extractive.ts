import { contentTerms } from "../../relevance/terms.ts";
import { findThemes } from "../../relevance/themes.ts";
import type { Claim } from "../brief.ts";
import type { Item } from "../evidence/evidence.ts";
import { themeWords } from "../evidence/theme-words.ts";
import { missingWords } from "../evidence/topic.ts";
import { draftDigest } from "./digest.ts";
import { findGap } from "./gap-queries.ts";
import type { Desk, Roles } from "./roles.ts";

const WORKS_PER_THEME = 2;
const MOST_THEMES = 3;

const citedIds = (claims: readonly Claim[]) =>
  new Set(claims.flatMap(({ citations }) => citations.map(({ id }) => id)));

/** The weightiest word of the question that the best work has and this one lacks, if it is a weighty one. */
function keyWordLacking(item: Item, best: Item, { text, ranking: { topic } }: Desk): string | undefined {
  const [lacking] = topic.terms
    .filter(({ term, isSubject }) => isSubject && best.reading.counts.has(term) && !item.reading.counts.has(term))
    .filter(({ weight }) => weight >= topic.weight / topic.terms.length)
    .sort((a, b) => b.weight - a.weight);
  return lacking && missingWords(text, [item.reading]).find((word) => contentTerms(word).includes(lacking.term));
}

/** Works that bear on only part of the question are set apart, under the word that they lack. The rest go by subject. */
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
  const records = works.filter(({ id }) => !themeOf.has(id)).map(({ id, record }) => ({ ...record, id }));
  const most = Math.min(MOST_THEMES, Math.floor(records.length / WORKS_PER_THEME));
  const themes = most > 1 ? findThemes(records, { most }) : [];
  for (const theme of themes.length > 1 ? themes : []) {
    const words = themeWords(theme, records, text);
    if (words.length > 0) for (const id of theme.ids) themeOf.set(id, wording.list(words));
  }
  const unthemed = themeOf.size > 0 ? wording.closest : undefined;
  return claims.map((claim) => ({ ...claim, theme: themeOf.get(claim.citations[0]?.id ?? "") ?? unthemed }));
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
