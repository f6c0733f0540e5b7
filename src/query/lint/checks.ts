import { z } from "zod";
import { diagnosticSchema } from "../../base/diagnostic.ts";

/** The six elements of PRESS 2015, in its order. */
export const ELEMENTS = ["question", "operators", "headings", "text-words", "spelling-syntax-lines", "limits"] as const;
export type Element = (typeof ELEMENTS)[number];

export const ELEMENT_NAMES: Record<Element, string> = {
  question: "Translation of the question",
  operators: "Boolean and proximity operators",
  headings: "Subject headings",
  "text-words": "Text words",
  "spelling-syntax-lines": "Spelling, syntax and line numbers",
  limits: "Limits and filters",
};

/** The codes that lint reports. What else the reader says concerns translation, and is no fault of the strategy. */
const CODES: Record<Element, string> = {
  question: "many-concepts",
  operators:
    "mixed-operators lower-case-operator missing-operator doubled-operator dangling-operator glued-operator blocks-bracketed bad-proximity proximity-ignored proximity-chain synonyms-anded risky-not",
  headings: "unknown-heading unquoted-heading not-exploded bad-subheading no-text-words no-headings",
  "text-words":
    "short-stem unsupported-wildcard foreign-wildcard wildcard-in-phrase missing-plural missing-spelling repeated-term subsumed-term unknown-field empty-field implied-field repeated-field field-on-group",
  "spelling-syntax-lines":
    "curly-quotes odd-character pasted-text foreign-syntax unused-line no-final-line misspelt-word mixed-alphabets",
  limits: "bad-date future-date limit-on-one-branch animals-without-humans unknown-type limit-dropped filter-note",
};

export const findingSchema = diagnosticSchema.extend({ element: z.enum(ELEMENTS) });
export type Finding = z.infer<typeof findingSchema>;

const ELEMENT_OF = new Map(
  ELEMENTS.flatMap((element) => CODES[element].split(" ").map((code) => [code, element] as const)),
);

/** Every error counts, and one that belongs to no other element is an error of syntax. */
export const elementOf = ({ code, severity }: z.infer<typeof diagnosticSchema>): Element | undefined =>
  ELEMENT_OF.get(code) ?? (severity === "error" ? "spelling-syntax-lines" : undefined);
