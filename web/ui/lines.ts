/** The entries of a list typed with one on each line. */
export const linesOf = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Identifiers as people paste them. Some DOIs hold a semicolon, so one separates only at the end of a word or between numbers. */
export const idsOf = (text: string): string[] =>
  linesOf(
    text.replace(
      /[,;，；、](?=\s|$|10\.\d{4,}\/)|\t|(?<=(?:^|[\s,;])\d+)[,; ](?=\d)| (?=10\.\d{4,}\/)(?<!doi:? )/gim,
      "\n",
    ),
  );
