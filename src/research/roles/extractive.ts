import { contentTerms } from "../../relevance/terms.ts";
import { findThemes } from "../../relevance/themes.ts";
import type { Claim } from "../brief.ts";
import { draftDigest } from "./digest.ts";
import { findGap } from "./gap-queries.ts";
import type { Desk, Roles } from "./roles.ts";

const WORKS_PER_THEME = 2;
const MOST_THEMES = 3;

const citedIds = (claims: readonly Claim[]) =>
  new Set(claims.flatMap(({ citations }) => citations.map(({ id }) => id)));

function underThemes({ passages, ranking, wording }: Desk, claims: readonly Claim[]): Claim[] {
  const ids = citedIds(claims);
  const records = passages.filter(({ item }) => ids.has(item.id)).map(({ item }) => ({ ...item.record, id: item.id }));
  const most = Math.min(MOST_THEMES, Math.floor(records.length / WORKS_PER_THEME));
  const themes = most > 1 ? findThemes(records, { most }) : [];
  const isAsked = (word: string) =>
    contentTerms(word).every((term) => ranking.topic.terms.some((each) => each.term === term));
  return claims.map((claim) => {
    const theme = themes.find((each) => each.ids.includes(claim.citations[0]?.id ?? ""));
    const words = theme?.terms.filter((word) => !isAsked(word)).slice(0, 3) ?? [];
    return themes.length > 1 && words.length > 0 ? { ...claim, theme: wording.list(words) } : claim;
  });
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
