import { flatOperands, sameFields, sharedFields } from "../shape.ts";
import type { Style } from "../syntaxes/syntax.ts";
import { anyOf, type Field, nodesOf, type Query, type Term } from "../tree.ts";

const OPERATORS = { and: "AND", or: "OR", not: "NOT" };

interface PrintOptions {
  mustQuote?: (term: Term) => boolean;
  /** Puts the alternatives that share their fields under one tag. */
  gather?: boolean;
}

/** One line of a query that the style can express. Every inner group is bracketed, so precedence never matters. */
export function print(root: Query, style: Style, { mustQuote, gather }: PrintOptions = {}): string {
  const operators = style.operators ?? OPERATORS;
  const needsTag = (fields: readonly Field[]) => !style.untagged || !sameFields(fields, style.untagged);

  /** `tagged` says that a tag further out already covers the clause. */
  function clause(query: Query, tagged: boolean, isInner: boolean): string {
    switch (query.kind) {
      case "term": {
        const written = style.term(query.text);
        const text = !written.startsWith('"') && mustQuote?.(query) ? `"${written}"` : written;
        return tagged || !needsTag(query.fields) ? text : style.tag(text, query.fields, false);
      }
      case "heading":
        return supported(style.heading, query)(query);
      case "date":
        return supported(style.date, query)(query);
      case "limit":
        return supported(style.limit, query)(query);
      case "line":
        return supported(style.reference, query)(query.number);
    }
    if (query.kind === "near" && "phrase" in style.near) {
      const words = nodesOf(query).flatMap((node) => (node.kind === "term" ? [node.text] : []));
      const text = style.near.phrase(words.join(" "), query);
      const fields = sharedFields(query);
      return style.tagsGroups && !tagged && fields ? style.tag(text, fields, false) : text;
    }
    const fields = style.tagsGroups && !tagged ? sharedFields(query) : undefined;
    const inner = (operand: Query) => clause(operand, tagged || fields !== undefined, true);
    let body: string;
    if (query.kind === "not") body = `${inner(query.include)} ${operators.not} ${inner(query.exclude)}`;
    else if (query.kind !== "near") {
      const operands = flatOperands(query.kind, query.operands);
      const gathers = gather && style.tagsGroups && query.kind === "or" && !tagged && !fields;
      body = (gathers ? gathered(operands, needsTag) : operands).map(inner).join(` ${operators[query.kind]} `);
    } else
      body = `${inner(query.left)} ${"operator" in style.near ? style.near.operator(query) : ""} ${inner(query.right)}`;
    if (fields && needsTag(fields)) return style.tag(`(${body})`, fields, true);
    return isInner ? `(${body})` : body;
  }

  return clause(root, false, false);
}

function gathered(operands: readonly Query[], needsTag: (fields: readonly Field[]) => boolean): Query[] {
  const groups = Map.groupBy(operands, (operand, index) => {
    const fields = sharedFields(operand);
    return fields && needsTag(fields) ? fields.join() : index;
  });
  return [...groups.values()].map(anyOf);
}

function supported<Printer>(printer: Printer | undefined, query: Query): Printer {
  if (printer) return printer;
  throw new RangeError(`Adapt the query before printing it: this syntax has no ${query.kind}.`);
}
