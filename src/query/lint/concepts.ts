import { say } from "../../base/phrase.ts";
import { isCheckTag } from "../adapting/headings.ts";
import { RETIRED_SUBHEADINGS, SUBHEADINGS } from "../syntaxes/medline.ts";
import type { Heading, Query } from "../tree.ts";
import type { Subject } from "./subject.ts";

/** Past this many concepts joined by AND, few relevant abstracts mention them all. */
const MANY_CONCEPTS = 5;

const isTopic = (query: Query): query is Heading => query.kind === "heading" && !isCheckTag(query);

export function checkConcepts(subject: Subject): void {
  // A block with a publication type is a filter for a study design, and follows rules of its own.
  const concepts = subject
    .concepts()
    .map((clause) => ({ clause, leaves: subject.leaves(clause) }))
    .filter(({ leaves }) => !leaves.some(({ kind }) => kind === "limit"))
    .map(({ clause, leaves }) => ({
      clause,
      hasHeadings: leaves.some(isTopic),
      hasWords: leaves.some(({ kind }) => kind === "term"),
    }))
    .filter(({ hasHeadings, hasWords }) => hasHeadings || hasWords);
  if (concepts.length > MANY_CONCEPTS) {
    subject.report(
      "note",
      "many-concepts",
      subject.search,
      say`${concepts.length} concepts are joined by AND. A record that leaves out any one is missed.`,
    );
  }
  const usesHeadings = concepts.some(({ hasHeadings }) => hasHeadings);
  const isFullSearch =
    concepts.length > 1 &&
    concepts.every(({ clause }) => clause.kind === "or") &&
    subject.syntax.abilities?.headings?.vocabulary === "mesh";
  for (const { clause, hasHeadings, hasWords } of concepts) {
    if (!hasWords)
      subject.report(
        "warning",
        "no-text-words",
        clause,
        say`This concept has headings but no text words, so it misses records that are not yet indexed.`,
      );
    else if (
      !hasHeadings &&
      (usesHeadings || isFullSearch) &&
      !subject
        .leaves(clause)
        .some((each) => each.kind === "heading" || (each.kind === "term" && each.fields.includes("all")))
    ) {
      subject.report(
        "note",
        "no-headings",
        clause,
        say`This concept has text words but no subject heading. Add one if the thesaurus has it.`,
      );
    }
  }
}

export function checkHeadings(subject: Subject): void {
  const headings = subject.all("heading");
  const topics = headings.filter(isTopic);
  const [first] = topics;
  // Only a thesaurus knows which headings have others beneath them, but among several some surely do.
  if (
    first &&
    topics.length >= 3 &&
    !topics.some(({ explode }) => explode) &&
    topics.every(({ vocabulary }) => vocabulary !== "apa")
  ) {
    subject.report(
      "note",
      "not-exploded",
      first,
      say`None of the ${topics.length} headings is exploded, so records indexed under narrower ones are missed.`,
    );
  }
  for (const heading of headings) {
    if (heading.vocabulary === "mesh") for (const name of heading.subheadings) checkSubheading(name, heading, subject);
    const [, name, tag] = /^([^"“”„()[\]]+ [^"“”()[\]]+?)\s*(\[[^\]]+\])$/.exec(subject.written(heading)) ?? [];
    if (name && subject.syntax.grammar.adjacent === "concept" && !/^exp |\n| and /i.test(name)) {
      subject.report(
        "note",
        "unquoted-heading",
        heading,
        say`Without quotes, a heading that PubMed does not know is cut down to some of its words.`,
        `"${name}"${tag}`,
      );
    }
  }
  for (const limit of subject.all("limit")) {
    if (limit.name === "subheading" && subject.syntax.abilities?.headings?.vocabulary === "mesh")
      checkSubheading(limit.value, limit, subject);
  }
}

function checkSubheading(name: string, clause: Query, subject: Subject): void {
  if (!SUBHEADINGS.includes(name))
    subject.report("warning", "bad-subheading", clause, say`MeSH has no subheading “${name}”.`);
  else if (RETIRED_SUBHEADINGS.includes(name))
    subject.report("warning", "bad-subheading", clause, say`The subheading “${name}” is retired from MeSH.`);
}
