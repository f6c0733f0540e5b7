import { english, type Phrase, type Prose, say } from "../../base/phrase.ts";
import { joined, listed } from "../../base/wording.ts";

const byEnglish = (...phrases: Phrase[]) => new Map(phrases.map((phrase) => [english(phrase), phrase]));

const FIELDS = byEnglish(
  ...[say`trial number`, say`PubMed id`, say`arXiv id`, say`ids`],
  ...[say`title`, say`title but for spelling`, say`main title`, say`authors`, say`abstract`],
  ...[say`year`, say`venue`, say`volume`, say`issue`, say`pages`],
);

const REMARKS = byEnglish(
  say`Merged by the researcher`,
  say`Similar descriptions`,
  say`only one is marked as an erratum`,
  say`only one is marked as a retraction`,
  say`only one is marked as a reply`,
  say`only one is marked as a comment`,
  say`but one also matches a record that the other does not`,
);

function partPhrase(part: string): Prose {
  const [, comparison, names] = /^(Same|different) (.+)/.exec(part) ?? [];
  if (!names) return REMARKS.get(part) ?? part;
  const fields = listed(names.split(/, | and /).map((name) => FIELDS.get(name) ?? name));
  return comparison === "Same" ? say`Same ${fields}` : say`different ${fields}`;
}

/**
 * A reason of the matcher's, for showing. The journal holds one for every merge, and as a phrase each would be ten
 * times the size, so it is stored in English.
 */
export const reasonPhrase = (reason: string): Phrase => joined(reason.split("; ").map(partPhrase), say`; `);
