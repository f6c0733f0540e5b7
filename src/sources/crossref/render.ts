import type { Diagnostic } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import { spellings } from "../../query/adapting/spellings.ts";
import { childrenOf, type Query } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { daysOf, liftLimits, linkTo, needsWords, unsearchable } from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";
import { CROSSREF_TYPES } from "./replies.ts";

const ACM = "member:320";
/** Keeps the address within 2 KB. */
const MAX_WORDS = 100;

/** What Lumen can test for itself in Crossref's records. */
const LOCAL_ABILITIES: Abilities = {
  name: "Crossref",
  fields: [["title", "abstract"], ["title"], ["abstract"], ["author"], ["venue"], ["all"]],
  phrases: true,
  not: true,
  wildcards: { symbols: "*?$", minStem: 0, insideWords: true, insidePhrases: true, bounded: true },
  proximity: { ordered: "any", operands: "groups", wildcards: true },
  dates: { published: "day" },
  limits: { type: Object.keys(CROSSREF_TYPES), doi: true, site: true },
};

const RANKED_ONLY: Diagnostic = {
  code: "ranked-sample",
  severity: "warning",
  message: say`Crossref has no Boolean search. Its best matches for these words are tested against the query, so the result is a sample.`,
  effect: "narrower",
};

function filterOf(clause: Query): string | undefined {
  if (clause.kind !== "limit") return undefined;
  const value = clause.value.toLowerCase();
  if (clause.name === "site") return /^(dl\.)?acm\.org$/.test(value) ? ACM : undefined;
  return clause.name === "type" && Object.hasOwn(CROSSREF_TYPES, value) ? `type:${CROSSREF_TYPES[value]}` : undefined;
}

/** The words to rank by: those of every clause but the excluded ones. */
function wordsOf(query: Query): string[] {
  if (query.kind === "not") return wordsOf(query.include);
  if (query.kind !== "term") return childrenOf(query).flatMap(wordsOf);
  const words = query.text.toLowerCase().match(/[\p{L}\p{N}\p{M}*?$]+/gu) ?? [];
  return words
    .flatMap((word) => (hasWildcard(word) ? spellings(word).slice(0, 5) : word))
    .filter((word) => word && !hasWildcard(word));
}

/** `local` is the part of the query that Lumen applies to the ranked records. */
export function renderCrossref(given: Query): RenderedQuery & { local?: Query } {
  const isFilter = (clause: Query) => (clause.kind === "date" ? clause.basis === "published" : !!filterOf(clause));
  const { rest, limits } = liftLimits(given, isFilter);
  const { query, diagnostics } = rest ? adapt(rest, LOCAL_ABILITIES) : { query: null, diagnostics: [] };
  const text = query && [...new Set(wordsOf(query))].slice(0, MAX_WORDS).join(" ");
  if (!query || !text) return unsearchable([...diagnostics, needsWords("Crossref")]);
  const { from, to } = daysOf(limits);
  const filters = [from && `from-pub-date:${from}`, to && `until-pub-date:${to}`, ...new Set(limits.map(filterOf))];
  return {
    text,
    filters: filters.filter((filter) => filter !== undefined),
    diagnostics: [RANKED_ONLY, ...diagnostics],
    link: linkTo("https://search.crossref.org/search/works", { q: text, from_ui: "yes" }),
    local: query,
  };
}
