import { type Prose, say } from "../../../base/phrase.ts";
import { tidy } from "../../reading/characters.ts";
import { dateRange, dayBounds } from "../../reading/dates.ts";
import { joined } from "../../reading/meaning.ts";
import { childrenOf, type Limit, type LimitName, nodesOf, type Query } from "../../tree.ts";
import { PUBLICATION_TYPES, subheadingCode } from "../medline.ts";
import { clause, headingOf, LANGUAGES, platformText, quotedName } from "../parts.ts";
import type { Grammar, Place, ValueReader } from "../syntax.ts";

/** Marks a limit that Ovid takes only in a limit command. */
const COMMAND_ONLY = "ovid:limit to ";

const readLimit: ValueReader = (written, place) => {
  const { span } = place;
  const text = written.toLowerCase();
  const language = text.replace(/ language$/, "");
  const type = text.replace("randomised", "randomized");
  if (LANGUAGES.includes(language)) return { kind: "limit", name: "language", value: language, span };
  if (PUBLICATION_TYPES.includes(type)) return { kind: "limit", name: "type", value: type, span };
  const checkTag = ["Humans", "Animals", "Male", "Female"].find((tag) =>
    [text, `${text}s`].includes(tag.toLowerCase()),
  );
  if (checkTag) return headingOf("mesh", checkTag, {}, place);
  return {
    kind: "limit",
    name: "platform",
    value: COMMAND_ONLY + (/[^a-z ]|\b(?:and|or|not)\b/.test(text) ? quotedName(text) : text),
    span,
  };
};

/** What follows "limit 5 to" is a small Boolean query of its own. */
const LIMIT_GRAMMAR: Grammar = {
  rules: [
    [
      /(yr|ed|ez|dt|dc|[a-z]{2}) ?= ?"? ?(\w*) ?(?:(-) ?(\w*))? ?"?/iy,
      ([written, code = "", from, dash, to], place) => {
        const basis = /^yr$/i.test(code) ? "published" : /^(?:ed|ez|dt|dc)$/i.test(code) && "entered";
        if (basis) return clause(dateRange(basis, from, dash ? to : from, place));
        return clause({ kind: "limit", name: "platform", value: COMMAND_ONLY + tidy(written), span: place.span });
      },
    ],
  ],
  lowerCaseOperators: "accepted",
  precedence: [["and", "or", "not", "near"]],
  adjacent: "phrase",
  untagged: { values: [readLimit] },
};

const cite = (number: string | undefined, { span }: Place): Query => ({ kind: "line", number: Number(number), span });
const wholeLine = (message: Prose) => (match: RegExpExecArray, place: Place) =>
  place.findings.approximate(cite(match[1], place), { code: "command-dropped", message, effect: "broader" });

export const COMMANDS: NonNullable<Grammar["commands"]> = [
  [
    /^limit\s+#?(\d+)\s+to\s+/i,
    ([start, number], place, readPart) => {
      const { span } = place;
      const limits = readPart({ from: span.from + start.length, to: span.to }, LIMIT_GRAMMAR);
      return (
        limits &&
        joined(
          "and",
          [cite(number, { ...place, span: { from: span.from, to: span.from + start.length } }), limits],
          span,
        )
      );
    },
  ],
  [
    /^remove duplicates from\s+(\d+)$/i,
    wholeLine(say`Removing duplicates is no part of a query, so the whole line is kept.`),
  ],
  [
    /^from\s+(\d+)\s+keep\s[\d\s,-]+$/i,
    wholeLine(say`Records picked by hand cannot be searched for, so the whole line is kept.`),
  ],
  [
    /^(\d+)\s+use\s+[a-z][\w, ]*$/i,
    wholeLine(say`The choice of an Ovid database is no part of a query, so the whole line is kept.`),
  ],
];

const isCommandOnly = (query: Query) => query.kind === "limit" && query.value.startsWith(COMMAND_ONLY);

export function isCommandLimit(query: Query): boolean {
  if (query.kind === "date" || (query.kind === "limit" && query.name === "language")) return true;
  const nodes = query.kind === "term" ? [] : nodesOf(query);
  return (
    nodes.some(isCommandOnly) &&
    nodes.every((node) => node.kind === "or" || node.kind === "and" || limitText(node) !== undefined)
  );
}

function limitText(query: Query): string | undefined {
  if (query.kind === "date") {
    const [first, last] = dayBounds(query);
    return query.basis === "entered" ? `ed=${first}-${last}` : `yr="${first.slice(0, 4)} - ${query.to ?? "Current"}"`;
  }
  if (query.kind === "or" || query.kind === "and") return `(${query.operands.map(limitText).join(` ${query.kind} `)})`;
  if (query.kind !== "limit") return undefined;
  if (isCommandOnly(query)) return query.value.slice(COMMAND_ONLY.length);
  if (query.name === "language") return query.value === "english" ? "english language" : query.value;
  return query.name === "type" ? query.value : undefined;
}

/** "limit 5 to …" and "or/1-5". */
export function writeCommand(query: Query): string | undefined {
  const [first, ...rest] = childrenOf(query);
  if (first?.kind !== "line" || (query.kind !== "and" && query.kind !== "or")) return undefined;
  if (query.kind === "and" && rest.every(isCommandLimit)) {
    const limits = rest.map(limitText).join(" and ");
    return `limit ${first.number} to ${rest.length > 1 ? `(${limits})` : limits}`;
  }
  const isRun =
    rest.length > 1 && rest.every((each, index) => each.kind === "line" && each.number === first.number + index + 1);
  return isRun ? `${query.kind}/${first.number}-${first.number + rest.length}` : undefined;
}

const CODES: Partial<Record<LimitName, string>> = {
  language: "lg",
  type: "pt",
  subheading: "fs",
  pmid: "ui",
  doi: "do",
};

export function inlineLimit({ name, value }: Limit, literal: (text: string) => string): string {
  if (name === "platform") return platformText(value);
  if (name === "subheading" && value.includes("&")) return `${subheadingCode(value)}.fs. [${value}]`;
  return `${literal(value)}.${CODES[name]}.`;
}
