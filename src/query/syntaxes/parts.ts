import { type Prose, say } from "../../base/phrase.ts";
import type { Loss } from "../loss.ts";
import { tidy } from "../reading/characters.ts";
import { dateRange } from "../reading/dates.ts";
import { excerpt } from "../reading/findings.ts";
import { joined } from "../reading/meaning.ts";
import { fieldSet } from "../shape.ts";
import { MAX_EXPANDED_NODES } from "../strategy.ts";
import type { DateRange, Field, Heading, LimitName, Query, Vocabulary } from "../tree.ts";
import { subheadingName } from "./medline.ts";
import type { Lexeme, Place, Rule, Scope, ValueReader } from "./syntax.ts";

export const clause = (query: Query | undefined): Lexeme => ({ type: "clause", query });

/** The pattern's first group is the line's number. */
export const referenceRule = (pattern: RegExp): Rule => [
  pattern,
  ([, number], { span }) => clause({ kind: "line", number: Number(number), span }),
];
export const HASH_REFERENCE = referenceRule(/#\s?(\d+)(?![^\s()])/y);

/** The pattern's first group is the number, from which `offset` is taken to give the words between. */
export const nearRule = (pattern: RegExp, { ordered = false, offset = 0, bare = 0 } = {}): Rule => [
  pattern,
  ([, number]) => ({ type: "near", ordered, distance: number ? Math.max(0, Number(number) - offset) : bare }),
];

export const inFields = (...fields: Field[]): Scope => ({ fields: fieldSet(fields) });

/** A field that the tree lacks, read as the fields that come nearest. */
export const roughly = (what: Prose, effect: "broader" | "narrower" | "dropped", ...fields: Field[]): Scope => ({
  fields: fieldSet(fields),
  loss: { code: "field-approximated", message: what, effect, severity: "note" },
});

export const limitOf = (name: LimitName, normalize = (text: string) => text.toLowerCase()): Scope => ({
  values: [
    (text, { span, findings }) =>
      text
        ? { kind: "limit", name, value: tidy(normalize(text)), span }
        : findings.error("empty-term", say`The limit has no value.`, span),
  ],
});
export const FLOATING_SUBHEADING = limitOf("subheading", subheadingName);

/** A clause that only its own platform understands, kept as `write` gives it. */
export const platformOnly = (platform: string, write: (text: string) => string): Scope =>
  limitOf("platform", (text) => `${platform}:${write(text)}`);
export const platformLimit = (platform: string, written: string, { span }: Place): Query => ({
  kind: "limit",
  name: "platform",
  value: `${platform}:${tidy(written)}`,
  span,
});
export const platformText = (value: string): string => value.slice(value.indexOf(":") + 1);

/** A date, or two with a colon, a dash or "to" between. */
export const datesOf = (basis: DateRange["basis"]): Scope => ({
  values: [
    (text, place) => {
      const [, from = text, to = text] = /^(.*?) ?(?::| to |(?<!\d-\d\d)-(?=\d{4}|[ a-z]|$)) ?(.*)$/i.exec(text) ?? [];
      return dateRange(basis, from, to, place);
    },
  ],
});

interface HeadingOptions {
  explode?: boolean;
  major?: boolean;
  subheadings?: readonly string[];
}

export function headingOf(
  vocabulary: Vocabulary,
  written: string,
  options: HeadingOptions,
  { span, findings }: Place,
): Query | undefined {
  const name = tidy(written);
  if (!/[\p{L}\p{N}]/u.test(name)) return findings.error("empty-term", say`The heading has no name.`, span);
  if (/[*$]/.test(name)) {
    const message = say`“${excerpt(name)}” has a wildcard, so it is read as words within headings.`;
    return findings.approximate(
      { kind: "term", text: name, fields: ["headings"], span },
      { code: "field-approximated", message, effect: "broader" },
    );
  }
  const { explode = false, major = false, subheadings = [] } = options;
  return {
    kind: "heading",
    vocabulary,
    name,
    explode,
    major,
    subheadings: subheadings.map(subheadingName).filter(Boolean),
    span,
  };
}

export const headingsOf = (vocabulary: Vocabulary, options: HeadingOptions = {}): Scope => ({
  values: [(text, place) => headingOf(vocabulary, text, options, place)],
});

/** One clause for each subheading, for platforms that take one at a time. */
export function eachSubheading({ subheadings }: Heading, write: (subheading?: string) => string): string {
  return subheadings.length > 1 ? `(${subheadings.map((each) => write(each)).join(" OR ")})` : write(subheadings[0]);
}

/** Scopes by tag. A key lists the spellings of one tag, with "|" between. */
export const tagTable = (entries: Record<string, Scope>): ReadonlyMap<string, Scope> =>
  new Map(Object.entries(entries).flatMap(([names, scope]) => names.split("|").map((name) => [name, scope] as const)));

export function unknownField(tag: string, { span, findings }: Place): Scope {
  findings.error(
    "unknown-field",
    say`“${excerpt(tag)}” is not a field that Lumen knows in ${findings.platform}.`,
    span,
  );
  return inFields("all");
}

/** The scope of a list of tags, such as "ti,ab,kw". */
export function unionOf(scopes: readonly Scope[]): Scope {
  const [first] = scopes;
  if (first && scopes.length === 1) return first;
  const fields = scopes.flatMap((scope) => scope.fields ?? []);
  const values: ValueReader[] = scopes.flatMap((scope) => scope.values ?? []);
  const loss = scopes.find((scope) => scope.loss)?.loss;
  return {
    ...(fields.length > 0 && { fields: fieldSet(fields) }),
    ...(values.length > 0 && { values }),
    ...(loss && { loss }),
  };
}

/** A platform's tags for writing, by the fields that they search. */
export function fieldTags(entries: Record<string, readonly Field[]>) {
  const tags = new Map(Object.entries(entries).map(([tag, fields]) => [fieldSet(fields).join(), tag]));
  return {
    sets: Object.values(entries).map(fieldSet),
    scopes: Object.fromEntries(
      Object.entries(entries).map(([tag, fields]) => [tag.toLowerCase(), inFields(...fields)]),
    ),
    tagOf: (fields: readonly Field[]): string => tags.get(fields.join()) ?? "",
  };
}

const PLAIN_WORD = /^[\p{L}*?$][\p{L}\p{N}\p{M}*?$]*$/u;
const RESERVED = /^(?:and|or|not|near|next|same|pre|onear|adj\d*|[nws]\d+)$/i;

/** Punctuation is never searched, and some of it is syntax even in quotes. */
export const searchable = (text: string): string =>
  /["[\]{}()\\#:=~^/<>|]/.test(text) ? text.replace(/(?:\s*["[\]{}()\\#:=~^/<>|])+\s*/g, " ").trim() : text;

/** In double quotes, unless it is one ordinary word. */
export function quoted(text: string): string {
  const clean = searchable(text);
  return PLAIN_WORD.test(clean) && !RESERVED.test(clean) ? clean : `"${clean}"`;
}

/** Always in double quotes, with its punctuation: the name of a heading, or a limit's value. */
export const quotedName = (name: string): string => `"${name.replaceAll('"', " ").trim()}"`;

export const LANGUAGES: readonly string[] =
  "arabic chinese czech danish dutch english finnish french german greek hebrew hungarian italian japanese korean norwegian persian polish portuguese russian spanish swedish turkish ukrainian".split(
    " ",
  );

export const SUBSTANCES = roughly(
  say`Substance names and numbers have no field elsewhere, and are read as text words.`,
  "broader",
  "title",
  "abstract",
  "keywords",
  "headings",
);

export const wordForms = (platform: string): Loss => ({
  code: "word-forms",
  message: say`${platform} also finds other forms of a word that has no quotes or wildcard. Elsewhere it may need truncation.`,
  effect: "narrower",
  severity: "note",
});

/** For platforms whose guides disagree on whether the number counts the words between, or one more. */
export const uncertainNear = (pattern: RegExp, platform: string, { ordered = false, bare = 0 } = {}): Rule => [
  pattern,
  ([, number]) => {
    const message = say`Guides differ on how ${platform} counts distance. The wider reading is taken.`;
    const loss = { code: "distance-uncertain", message, effect: "broader", severity: "note" } as const;
    return { type: "near", ordered, distance: number ? Number(number) : bare, loss };
  },
];

export const unconfirmedWildcard =
  (platform: string) =>
  (query: Query): Loss | undefined =>
    query.kind === "term" && /[?$]/.test(query.text)
      ? {
          code: "wildcard-unconfirmed",
          message: say`Check this one-character wildcard: its meaning in ${platform} is not confirmed.`,
          severity: "note",
        }
      : undefined;

/** The lines of a list such as "1-5,8", joined by `operator`. */
export function lineRange(operator: string, list: string, { span, findings }: Place): Query | undefined {
  const lines: Query[] = [];
  for (const part of list.replaceAll("#", "").split(",")) {
    const [first = 0, last = first, ...more] = part.split("-").map(Number);
    if (last < first || more.length > 0)
      return findings.error("bad-line-range", say`“${excerpt(part)}” is not a range of lines.`, span);
    findings.rangeLines += last - first + 1;
    if (!(findings.rangeLines <= MAX_EXPANDED_NODES) || last > Number.MAX_SAFE_INTEGER) {
      return findings.error("strategy-too-large", say`The ranges name more lines than a strategy may have.`, span);
    }
    for (let number = first; number <= last; number++) lines.push({ kind: "line", number, span });
  }
  return joined(operator.toLowerCase() === "and" ? "and" : "or", lines, span);
}
