import { say } from "../../base/phrase.ts";
import { excerpt } from "../reading/findings.ts";
import type { Not, Query, Term } from "../tree.ts";
import type { Subject } from "./subject.ts";
import { otherSpelling, PLURALS } from "./words.ts";

const isAbout = (pattern: RegExp) => (query: Query) =>
  (query.kind === "heading" && pattern.test(query.name)) || (query.kind === "term" && pattern.test(query.text));
const isAnimals = isAbout(/^(?:animals?\*?|nonhuman|animal experiment(?:ation)?)$/i);
const isHumans = isAbout(/^humans?\*?$/i);

export function checkOperators(subject: Subject): void {
  for (const { operands } of subject.all("and")) {
    checkSynonyms(
      operands.map((each) => subject.resolved(each)).filter((each) => each.kind === "term"),
      subject,
    );
  }
  const required = new Set(subject.concepts().flatMap((concept) => includedWords(concept)));
  for (const exclusion of subject.all("not")) checkExclusion(exclusion, required, subject);
  const { name, abilities } = subject.syntax;
  const most = abilities?.proximity?.maxDistance ?? Number.POSITIVE_INFINITY;
  for (const near of subject.all("near")) {
    if (near.distance > most)
      subject.report("warning", "bad-proximity", near, say`${name} allows at most ${most} words between.`);
  }
}

function includedWords(query: Query): string[] {
  if (query.kind === "term") return [query.text.toLowerCase()];
  return query.kind === "or" ? query.operands.flatMap(includedWords) : [];
}

function checkSynonyms(terms: readonly Term[], subject: Subject): void {
  const byText = new Map(terms.map((term) => [term.text.toLowerCase(), term]));
  const reported = new Set<Term>();
  for (const [text, term] of byText) {
    const other = [otherSpelling(text), PLURALS.get(text), text.length > 3 && `${text}s`]
      .map((form) => form && byText.get(form))
      .find(Boolean);
    if (!other || reported.has(term)) continue;
    reported.add(other);
    subject.report(
      "warning",
      "synonyms-anded",
      other,
      say`“${term.text}” and “${other.text}” are forms of one word, and AND requires both. OR is probably meant.`,
    );
  }
}

function checkExclusion(exclusion: Not, required: ReadonlySet<string>, subject: Subject): void {
  const excluded = subject.leaves(exclusion.exclude);
  if (excluded.some(isAnimals)) {
    if (
      excluded.some(isHumans) ||
      !excluded.some((each) => isAnimals(each) && (each.kind !== "term" || each.fields.join() !== "title"))
    )
      return;
    subject.report(
      "warning",
      "animals-without-humans",
      exclusion.exclude,
      say`This also removes studies of both humans and animals. Exclude (animals NOT humans) instead.`,
    );
    return;
  }
  // "animals NOT humans" is itself the safe form of an exclusion, and so is any that has an exception.
  const { kind } = subject.resolved(exclusion.exclude);
  if (kind === "not" || kind === "and" || excluded.some(isHumans)) return;
  const terms = excluded.filter((each) => each.kind === "term");
  const wanted = terms.find(({ text }) => required.has(text.toLowerCase()));
  const loose = terms.find(({ fields }) => fields.includes("abstract") || fields.includes("all"));
  if (wanted)
    subject.report(
      "warning",
      "risky-not",
      exclusion.exclude,
      say`“${excerpt(wanted.text)}” is both searched for and excluded.`,
    );
  else if (loose)
    subject.report(
      "note",
      "risky-not",
      exclusion.exclude,
      say`NOT also removes wanted records that only mention “${excerpt(loose.text)}”.`,
    );
}
