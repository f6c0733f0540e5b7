import { say } from "../../../base/phrase.ts";
import { tidy } from "../../reading/characters.ts";
import type { Field } from "../../tree.ts";
import { PUBLICATION_TYPES, SUBHEADINGS, subheadingCode } from "../medline.ts";
import { clause, HASH_REFERENCE, headingOf, lineRange, quotedName, searchable } from "../parts.ts";
import type { Rule, Scope, Syntax } from "../syntax.ts";
import { inlineDate } from "./dates.ts";
import { FIELD_CODES, MULTIPURPOSE, scopeOfCodes, WRITTEN_CODES } from "./fields.ts";
import { COMMANDS, inlineLimit, isCommandLimit, writeCommand } from "./limits.ts";

const CODE = `(?:${FIELD_CODES.join("|")})`;
// People leave out the last full stop and add spaces. An unknown code is a tag only when it is written in full.
const TAG = String.raw`(?: ?(${CODE}(?: ?[,.] ?${CODE})*)(?:,? ?\.(?![a-z]{2}[.,])|(?=[\s)]|$))|([a-z]{2}(?:,[a-z]{2})*)\.(?=[\s)]|$))`;
const QUALIFIERS = String.raw`((?:[a-z]{2}(?: ?, ?[a-z]{2})*)?)(?<!/or)\.?(?=[\s)]|$|(?<=/)(?:or|and|not)\s)`;

const STOP_WORDS = say`Ovid leaves stop words out when it counts distance`;

const headingRule: Rule = [
  new RegExp(`/${QUALIFIERS}`, "iy"),
  ([written, codes]) => {
    const subheadings = codes ? codes.split(",") : [];
    const scope: Scope = {
      values: [
        (text, place) => {
          const [, explode, major, name = ""] = /^(exp(?: |(?=\*)))?(\* ?)?(.*)$/i.exec(text) ?? [];
          return headingOf("mesh", name, { explode: Boolean(explode), major: Boolean(major), subheadings }, place);
        },
      ],
      ...(codes && { asText: written }),
    };
    return { type: "suffix", scope };
  },
];

/** `$` and a final colon truncate, a number after `$` or `*` limits that, `#` is one character and `?` an optional one. */
const readWildcards = (text: string): string =>
  text.replace(/[$*](\d{1,2})(?![\p{L}\p{N}])|[$#?]|(?<=\p{L}):(?!\S)/gu, (symbol, most?: string) => {
    if (most) return "$".repeat(Number(most));
    return { "#": "?", "?": "$" }[symbol] ?? "*";
  });

const writeWildcards = (text: string): string =>
  text.replace(
    /\${2,99}(?![\p{L}\p{N}*?$])|[$?]|\*(?=\d)/gu,
    (symbol) => ({ "?": "#", $: "?", "*": "*?" })[symbol] ?? `$${symbol.length}`,
  );

const needsQuotes = (text: string) =>
  /[^\p{L}\p{N} ,*$#?'-]|(?<!\S)(?:and|or|not|adj\d*|exp|use|limit|from|remove)(?!\S)|^[\d\s]*$|^\W|,$/iu.test(text);
const literal = (text: string) => (needsQuotes(text) ? quotedName(text) : text);

/** As Ovid's own history shows them: the codes, and their names as a comment. */
const qualifiers = (names: readonly string[]) =>
  names.length > 0 ? `${names.map(subheadingCode).join(", ")} [${names.join(", ")}]` : "";

function codesOf(fields: readonly Field[]): string {
  return fields.join() === MULTIPURPOSE.fields?.join() ? "mp" : fields.map((field) => WRITTEN_CODES[field]).join(",");
}

export const ovid: Syntax = {
  name: "Ovid",
  example: "exp Gout/dt or (uric adj3 acid*).ti,ab,kf.",
  marks: [
    [/\.(?:ti|ab|tw|mp|pt|sh|fs|kf|kw|af)(?:,[a-z]{2}){0,9}(?:\.|(?=\s|$))/gi, 3],
    [/\sadj\d*\s|\b(?:or|and)\/\d|\blimit \d+ to\b|\bexp [^/\n]{1,80}\//gi, 3],
    [/[a-z"]\/(?=[ \t]*$| or | and | not )(?<!:\/\/\S{1,200})/gim, 2],
  ],
  grammar: {
    rules: [
      [
        new RegExp(String.raw`\.${TAG}`, "iy"),
        ([, known, other], place) => ({ type: "suffix", scope: scopeOfCodes(known ?? other ?? "", place) }),
      ],
      headingRule,
      [
        /adj(\d*)(?![^\s("])/iy,
        ([, number]) => {
          if (!number) return { type: "near", distance: 0, ordered: true };
          const loss = {
            code: "stop-words",
            message: say`${STOP_WORDS}, and other platforms count them.`,
            effect: "narrower",
            severity: "note",
          } as const;
          return { type: "near", distance: Math.max(0, Number(number) - 1), ordered: false, loss };
        },
      ],
      [
        /(or|and) ?\/ ?(\d+(?: ?[-,] ?\d+)*)/iy,
        ([, operator = "", list = ""], place) => clause(lineRange(operator, list, place)),
      ],
      HASH_REFERENCE,
      [
        // A heading whose name ends in brackets needs quotes, which people leave out.
        /\(([A-Za-z][A-Za-z ,-]{1,40})\)(?=\/)(?<=[a-z] \([^()]*\))(?<!\b(?:or|and|not|exp) \([^()]*\))/y,
        ([written]) => ({ type: "word", text: tidy(written) }),
      ],
    ],
    word: new RegExp(String.raw`(?:[^\s()"[\]./]|\.(?!${TAG})|/(?!${QUALIFIERS}))+`, "iy"),
    lowerCaseOperators: "accepted",
    precedence: [["near"], ["and", "or", "not"]],
    precedenceDoubt: say`Accounts of Ovid's order differ: left to right, or AND first.`,
    adjacent: "phrase",
    untagged: MULTIPURPOSE,
    bareReferences: true,
    wildcards: readWildcards,
    commands: COMMANDS,
    clutter: [/\[[a-z]{2}=[^[\]]{0,1000}\]/gi],
    // Ovid takes square brackets as a comment. A PubMed tag in them is a mistake, and is left to be reported.
    annotation: /\[(?!(?:tiab|tw|ti|mh|mesh|majr|pt|title\/abstract|mesh terms)[\]:])[^[\]]{0,1000}\]/gi,
    remark: {
      when: /\.(?:tw|mp)\b|\/(?:\s|$)/i,
      message: say`It is read as for Ovid MEDLINE. In other Ovid databases, headings are not MeSH, and .tw. and .mp. cover other fields.`,
    },
  },
  abilities: {
    name: "Ovid",
    fields: "any",
    phrases: true,
    not: true,
    wildcards: { symbols: "*?$", minStem: 1, insideWords: true, insidePhrases: true, bounded: true },
    proximity: { ordered: "adjacent", operands: "groups", wildcards: true, maxDistance: 98 },
    headings: { vocabulary: "mesh", explode: true, major: true, subheadings: SUBHEADINGS },
    dates: { published: "year", entered: "day" },
    limits: { language: true, type: PUBLICATION_TYPES, subheading: SUBHEADINGS, pmid: true, doi: true },
    platform: "ovid",
  },
  style: {
    operators: { and: "and", or: "or", not: "not" },
    term: (text) => literal(writeWildcards(searchable(text))),
    tag: (body, fields) => `${body}.${codesOf(fields)}.`,
    tagsGroups: true,
    near: { operator: ({ ordered, distance }) => (ordered ? "adj" : `adj${distance + 1}`) },
    heading: ({ name, explode, major, subheadings }) =>
      `${explode ? "exp " : ""}${major ? "*" : ""}${literal(name)}/${qualifiers(subheadings)}`,
    date: inlineDate,
    limit: (limit) => inlineLimit(limit, literal),
    reference: String,
    lineStart: (number) => `${number}. `,
    command: writeCommand,
    isCommandLimit,
    caveat(query) {
      if (query.kind === "near" && !query.ordered) {
        return {
          code: "stop-words",
          message: say`${STOP_WORDS}, so these words may stand further apart.`,
          effect: "broader",
          severity: "note",
        };
      }
      if (query.kind !== "term" || codesOf(query.fields) !== "mp") return undefined;
      return {
        code: "extra-fields",
        message: say`.mp. also searches substance names and original titles.`,
        effect: "broader",
        severity: "note",
      };
    },
  },
};
