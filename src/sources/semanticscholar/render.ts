import { say } from "../../base/phrase.ts";
import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import type { Loss } from "../../query/loss.ts";
import type { Style } from "../../query/syntaxes/syntax.ts";
import type { Query } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { print } from "../../query/writing/printer.ts";
import {
  bareWord,
  daysOf,
  liftLimits,
  linkTo,
  needsWords,
  quirksIn,
  quoted,
  stemmingLoss,
  unsearchable,
  withStemmedForms,
} from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";

const NAME = "Semantic Scholar";

/** Its filter by type would lose every paper that has none, so it is not used. */
const ABILITIES: Abilities = {
  name: NAME,
  fields: [["title", "abstract"]],
  phrases: true,
  not: true,
  wildcards: { symbols: "*", minStem: 3, insideWords: false, insidePhrases: false },
  proximity: { ordered: "none", operands: "words", wildcards: false },
};

/** Swapping two words takes two moves. */
const MOVES_TO_SWAP = 2;

const STYLE: Style = {
  operators: { and: "+", or: "|", not: "+ ~" },
  term: (text) => (hasWildcard(text) ? bareWord(text) : quoted(text)),
  tag: (body) => body,
  tagsGroups: false,
  near: { phrase: (words, { distance }) => `${quoted(words)}~${distance + MOVES_TO_SWAP}` },
};

function lossOf(clause: Query): Loss | undefined {
  if (clause.kind !== "near") return stemmingLoss(NAME, clause);
  const message = say`${NAME} counts moves, not words between, so two more may lie between words that stand in order.`;
  return { code: "distance-widened", message, effect: "broader" };
}

export function renderSemanticScholar(given: Query): RenderedQuery {
  const { rest, limits } = liftLimits(given, (clause) => clause.kind === "date" && clause.basis === "published");
  if (!rest) return unsearchable([needsWords(NAME)]);
  const { query, diagnostics } = adapt(rest, ABILITIES);
  if (!query) return unsearchable(diagnostics);
  // Its minus must touch what it excludes. No term holds the tilde that marks the place.
  const text = print(withStemmedForms(query), STYLE).replaceAll("+ ~ ", "+ -");
  const { from = "", to = "" } = daysOf(limits);
  const dates = from || to ? { publicationDateOrYear: `${from}:${to}` } : undefined;
  return {
    text,
    filters: dates ? [`publicationDateOrYear=${dates.publicationDateOrYear}`] : [],
    diagnostics: [...diagnostics, ...quirksIn(query, lossOf)],
    // The website has no Boolean search, so only the API shows the same one.
    link: linkTo("https://api.semanticscholar.org/graph/v1/paper/search/bulk", { query: text, ...dates }),
  };
}
