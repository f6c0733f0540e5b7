/** The entries of a list typed with one on each line. */
export const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

const IN_REFERENCE = /\b10\.\d{4,}\/\S*[^\s.,;]|\bPMID:? ?\d+/i;
const isReference = (line: string) => (line.match(/(?<!\S)(?!doi|pmid)\p{L}{2,}[.,]?(?!\S)/giu) ?? []).length >= 3;

/** Of a whole reference, its first DOI or PMID. */
const withoutProse = (text: string): string =>
  text.replace(/^.*$/gm, (line) => (isReference(line) && line.match(IN_REFERENCE)?.[0]) || line);

/** Identifiers as people paste them. Some DOIs hold a semicolon, so one separates only at the end of a word or between numbers. */
export const idsOf = (text: string): string[] =>
  linesOf(
    withoutProse(text).replace(
      /[,;，；、](?=\s|$|10\.\d{4,}\/)|\t|(?<=(?:^|[\s,;])\d+)[,; ](?=\d)| (?=10\.\d{4,}\/)(?<!doi:? )/gim,
      "\n",
    ),
  );

/** A name as it was typed, made fit to be an id. */
export const hyphenated = (name: string): string => name.trim().replace(/\s+/g, "-");
