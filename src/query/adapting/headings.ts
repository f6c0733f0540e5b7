import { type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { DEFAULT_FIELDS, type Field, type Heading, type Query, type Vocabulary } from "../tree.ts";
import { type Adapter, combine, drop, type Outcome } from "./outcome.ts";
import { adaptText } from "./text.ts";

const VOCABULARY_NAMES: Record<Vocabulary, Prose> = {
  mesh: "MeSH",
  emtree: "Emtree",
  cinahl: say`CINAHL Headings`,
  apa: say`the APA thesaurus`,
  subject: say`the database's own subject terms`,
};

/** The filter "animals NOT humans" removes every study of people too if its second heading finds nothing. */
const SPECIES: Partial<Record<Vocabulary, ReadonlyMap<string, string>>> = {
  mesh: new Map([
    ["human", "Humans"],
    ["animal", "Animals"],
    ["nonhuman", "Animals"],
  ]),
  emtree: new Map([
    ["human", "human"],
    ["animal", "animal"],
  ]),
  cinahl: new Map([
    ["human", "Human"],
    ["animal", "Animals"],
  ]),
};

const CHECK_TAG =
  /^(?:humans?|animals?|nonhuman|male|female|adult|young adult|middle aged|aged|aged, 80 and over|adolescent|child|child, preschool|infant|infant, newborn)$/i;

/** Indexers add these to say who was studied. Authors seldom write the words, so requiring them would lose most studies. */
export const isCheckTag = ({ name }: Heading): boolean => CHECK_TAG.test(name);

/** A name as text words. An inverted one, such as "Anemia, Sickle Cell", is never a phrase in a text. */
export function adaptName(name: string, fields: readonly Field[], clause: Query, adapter: Adapter): Outcome {
  const parts = name
    .replace(/[*?$]/g, " ")
    .split(/, | ?[()[\]&] ?/)
    .map((part) => part.trim())
    .filter((part) => /[\p{L}\p{N}]/u.test(part));
  const span = clause.span && { span: clause.span };
  return combine(
    "and",
    parts.map((text) => adaptText({ kind: "term", text, fields, ...span }, adapter)),
    clause,
  );
}

/** `isAlternative` says that it stands in an OR beside other ways to find the same concept. */
export function adaptHeading(heading: Heading, isAlternative: boolean, adapter: Adapter): Outcome {
  const { name, headings } = adapter.abilities;
  if (!headings) return asWords(heading, isAlternative, adapter);
  const takes = (subheading: string) =>
    headings.subheadings === true || (headings.subheadings || []).includes(subheading);
  const refused = heading.subheadings.filter((subheading) => !takes(subheading));
  const lacks = [
    ...(heading.major && !headings.major ? [say`major headings`] : []),
    ...refused.map((each) => say`subheading “${each}”`),
  ];
  if (lacks.length > 0) {
    const reason = say`${name} has no ${listed(lacks, "or")}`;
    if (adapter.role === "exclude") return drop(heading, "heading-dropped", reason, adapter);
    const message = say`${reason}, so “${heading.name}” is searched without that restriction.`;
    adapter.report(heading, { code: "heading-widened", message, effect: "broader" });
  }
  if (heading.explode && !headings.explode) reportExplosion(heading, adapter);
  const vocabulary = headings.anyVocabulary ? heading.vocabulary : headings.vocabulary;
  if (heading.vocabulary !== vocabulary) {
    const [from, to] = [VOCABULARY_NAMES[heading.vocabulary], VOCABULARY_NAMES[headings.vocabulary]];
    const message = say`“${heading.name}” is from ${from}, and ${name} uses ${to}. Check it there: it may have another name or scope, or find nothing.`;
    adapter.report(heading, { code: "heading-vocabulary", message, effect: "narrower" });
  }
  return {
    ...heading,
    name:
      (heading.vocabulary !== vocabulary && SPECIES[vocabulary]?.get(heading.name.toLowerCase().replace(/s$/, ""))) ||
      heading.name,
    vocabulary,
    explode: heading.explode && headings.explode,
    major: heading.major && headings.major,
    subheadings: refused.length > 0 ? [] : heading.subheadings,
  };
}

function reportExplosion(heading: Heading, adapter: Adapter): void {
  const message = say`${adapter.abilities.name} cannot explode “${heading.name}”. Add the headings beneath it, if it has any.`;
  adapter.report(heading, { code: "explosion-lost", message, effect: "narrower" });
}

function asWords(heading: Heading, isAlternative: boolean, adapter: Adapter): Outcome {
  const { name, fields } = adapter.abilities;
  const reason = say`${name} cannot search the heading “${heading.name}”`;
  if (adapter.role === "exclude" || (isCheckTag(heading) && !isAlternative))
    return drop(heading, "heading-dropped", reason, adapter);
  const hasIndexTerms = fields === "any" || fields.some((set) => set.length === 1 && set[0] === "headings");
  const change = hasIndexTerms
    ? say`${reason}, so its name is searched in the index terms`
    : say`${reason}, so its name is searched as text`;
  const message = heading.explode
    ? say`${change}, without the headings beneath it. Check the wording.`
    : say`${change}. Check the wording.`;
  adapter.report(heading, { code: "heading-as-words", message, effect: "dropped" });
  return adaptName(heading.name, hasIndexTerms ? ["headings"] : DEFAULT_FIELDS, heading, adapter);
}
