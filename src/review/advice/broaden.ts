import { type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { Searchable } from "../../query/evaluate.ts";
import { flatOperands, sharedFields, withFields } from "../../query/shape.ts";
import { anyOf, DEFAULT_FIELDS, keyOf, type Query, type Term, term } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";
import { printQuery } from "../../query/write.ts";
import { contentTerms } from "../../relevance/terms.ts";
import type { Baseline } from "../diagnosis/examine.ts";
import { recordsOf } from "../diagnosis/known-grid.ts";
import { ownWords } from "../diagnosis/own-words.ts";
import { isBlock, nameOf, type Requirement } from "../diagnosis/requirements.ts";
import { wordVariants } from "../draft/word-variants.ts";
import type { Plan } from "../plan/plan.ts";
import type { Range } from "../testing/broadness.ts";
import { asGuess, MOST_TERMS, placeOf, propose, removalOf, type Tried } from "./candidates.ts";
import { implies } from "./implies.ts";
import { HELD_FOR_MEASURING } from "./repair.ts";
import type { Candidate } from "./suggestion.ts";

const MOST_ENTRY_TERMS = 6;
const MOST_KNOWN_WORDS = 4;
/** About what a near spelling scores, or a title word between the block's usual neighbours. */
const LIKELY_SYNONYM = 3;

type Block = Requirement & { line: number };

const TOPIC_FIELDS = ["title", "abstract", "keywords", "all"];

const ownTerms = ({ query }: Block): Term[] =>
  flatOperands("or", [query]).flatMap((each) =>
    each.kind === "term" && each.fields.some((field) => TOPIC_FIELDS.includes(field)) ? [each] : [],
  );

function variantsOf({ text, fields }: Term): Query[] {
  const words = text.split(" ");
  const last = words.at(-1) ?? "";
  if (hasWildcard(last)) return [];
  return wordVariants(last).map((variant) => term([...words.slice(0, -1), variant].join(" "), fields));
}

function asProximity({ text, fields }: Term): Query[] {
  const [left, right, third] = text.split(" ").map((word) => term(word, fields));
  return left && right && !third ? [{ kind: "near", left, right, distance: 2, ordered: false }] : [];
}

/** The forms of the block's terms in any known paper, and the words that two of them, or the only one, seem to use for it. */
function knownWords(block: Block, { probe, known, sample }: Baseline): Record<"forms" | "guesses", Query[]> {
  const records = recordsOf(known).slice(0, 20);
  const others = [...sample, ...records].map((record) => new Searchable(record));
  const votes = new Map<string, { query: Query; isForm: boolean; papers: number }>();
  for (const word of records.flatMap((record) => ownWords(record, block, probe.requirements, others))) {
    if (!(word.isForm || word.score >= LIKELY_SYNONYM) || implies(word.query, block.query)) continue;
    votes.set(keyOf(word.query), { ...word, papers: (votes.get(keyOf(word.query))?.papers ?? 0) + 1 });
  }
  const commonest = (areForms: boolean, fewest: number) =>
    [...votes.values()]
      .filter(({ isForm, papers }) => isForm === areForms && papers >= fewest)
      .sort((a, b) => b.papers - a.papers)
      .slice(0, MOST_KNOWN_WORDS)
      .map(({ query }) => query);
  return { forms: commonest(true, 1), guesses: commonest(false, Math.min(2, records.length)) };
}

/** The heading of which the block's first term is a name, with its other names. */
async function thesaurusTerms(block: Block, baselines: readonly Baseline[]): Promise<Query[]> {
  const [first] = ownTerms(block);
  const probe = baselines
    .map((each) => each.probe)
    .find((each) => each.source.headings && each.left > HELD_FOR_MEASURING + 2);
  if (!first || !probe) return [];
  const text = first.text.replace(/[*?$]/g, "");
  const meaning = (name: string) => contentTerms(name).join(" ");
  const heading = (await probe.headings(text)).find(({ name, entryTerms }) =>
    [name, ...entryTerms].some((each) => meaning(each) === meaning(text)),
  );
  if (!heading) return [];
  // Inverted forms such as "Phones, Mobile" never stand in a text.
  const names = [heading.name, ...heading.entryTerms].filter((name) => /^[\p{L}\p{N} -]+$/u.test(name));
  return [
    { kind: "heading", vocabulary: "mesh", name: heading.name, explode: true, major: false, subheadings: [] },
    ...names.slice(0, MOST_ENTRY_TERMS).map((name) => term(name.toLowerCase(), first.fields)),
  ];
}

/** Synonyms first, since they keep the search's meaning; then fields and guesses; last, limits and whole concepts. */
export async function broadeningCandidates(
  plan: Plan,
  lead: Baseline,
  baselines: readonly Baseline[],
): Promise<Candidate[]> {
  const { probe } = lead;
  const blocks = probe.requirements.filter(isBlock);
  const widen = (block: Block, additions: readonly Query[], rationale: Prose): Candidate[] => {
    const fresh = additions.filter(
      (each, at) => ![block.query, ...additions.slice(0, at)].some((old) => implies(each, old)),
    );
    if (fresh.length === 0) return [];
    const edit = { kind: "widen", ...placeOf(block), clause: printQuery(anyOf(fresh.slice(0, MOST_TERMS))) } as const;
    return [propose(plan, probe, "BROADEN_SYNONYMS", edit, rationale)];
  };
  const thesaurus = await Promise.all(blocks.slice(0, 2).map((block) => thesaurusTerms(block, baselines)));
  const known = blocks.map((block) => knownWords(block, lead));
  const synonyms = blocks.flatMap((block, at) => [
    ...widen(
      block,
      ownTerms(block).flatMap(variantsOf),
      say`Plurals, other endings and spellings of the words already there.`,
    ),
    ...widen(block, thesaurus[at] ?? [], say`The MeSH heading for this concept, and its entry terms.`),
    ...widen(
      block,
      known[at]?.forms ?? [],
      say`Other forms of the words already there, and their headings, in the known papers.`,
    ),
    ...widen(
      block,
      ownTerms(block).flatMap(asProximity),
      say`The words of a phrase often stand apart, or the other way round.`,
    ),
  ]);
  const fields = blocks.flatMap((block) => {
    const searched = sharedFields(block.query);
    if (!searched?.every((field) => DEFAULT_FIELDS.includes(field)) || searched.length === DEFAULT_FIELDS.length)
      return [];
    const edit = {
      kind: "replace",
      ...placeOf(block),
      clause: printQuery(withFields(block.query, DEFAULT_FIELDS)),
    } as const;
    const description = say`Search ${nameOf(block)} in the title, abstract and keywords`;
    const names = { title: say`title`, abstract: say`abstract`, keywords: say`keywords` };
    const now = listed(
      Object.entries(names).flatMap(([field, name]) => (searched.some((each) => each === field) ? name : [])),
    );
    return [propose(plan, probe, "RELAX_FILTERS", edit, say`It now searches only the ${now}.`, description)];
  });
  const removals = probe.requirements.toReversed().flatMap((each) => {
    if (isBlock(each) && blocks.length < 2) return [];
    const rationale = isBlock(each)
      ? say`Each concept that is required loses the papers that do not name it. It can be screened for instead.`
      : say`It removes hits that meet every concept.`;
    return [
      propose(plan, probe, "RELAX_FILTERS", removalOf(each, plan.limits), rationale, say`Remove ${nameOf(each)}`),
    ];
  });
  const guesses = blocks.flatMap((block, at) =>
    widen(block, known[at]?.guesses ?? [], say`The known papers use these words much as they do the block's.`).map(
      asGuess,
    ),
  );
  return [...synonyms, ...fields, ...guesses, ...removals];
}

/** Counts each in one source, as far as the budget goes. Those that reach the advised range come first, those that overshoot last. */
export async function rankBroadenings(
  tried: readonly Tried[],
  { probe, total }: Baseline,
  advised: Range,
): Promise<Tried[]> {
  const counted = tried.slice(0, Math.max(0, probe.left - HELD_FOR_MEASURING));
  const scored = await Promise.all(
    counted.map(async (each) => {
      const query = each.trial.shifts.get(probe.id)?.query;
      return { each, hits: (query && (await probe.count(query))) ?? 0 };
    }),
  );
  const standing = ({ hits }: { hits: number }) => (hits > advised.high ? 0 : Math.min(hits, advised.low));
  const gaining = scored.filter(({ hits }) => hits > (total ?? 0)).sort((a, b) => standing(b) - standing(a));
  return [...gaining.map(({ each }) => each), ...tried.slice(counted.length)];
}
