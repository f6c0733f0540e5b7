import { childrenOf, FIELDS, type Field, mapChildren, type Query } from "./tree.ts";

/** Each field once, in one order, so that equal sets are equal lists. */
export const fieldSet = (fields: readonly Field[]): readonly Field[] =>
  fields.includes("all") ? ["all"] : FIELDS.filter((field) => fields.includes(field));

export const sameFields = (a: readonly Field[], b: readonly Field[]): boolean =>
  a === b || (a.length === b.length && a.every((field) => b.includes(field)));

/** The fields of a clause that holds only terms, all in the same fields. */
export function sharedFields(query: Query): readonly Field[] | undefined {
  if (query.kind === "term") return query.fields;
  let shared: readonly Field[] | undefined;
  for (const child of childrenOf(query)) {
    const fields = sharedFields(child);
    if (!fields || (shared && !sameFields(shared, fields))) return undefined;
    shared = fields;
  }
  return shared;
}

export const withFields = (query: Query, fields: readonly Field[]): Query =>
  query.kind === "term"
    ? { kind: "term", text: query.text, fields, span: query.span }
    : mapChildren(query, (child) => withFields(child, fields));

/** The operands of an AND or OR, with those of any group of the same kind inside it. */
export function flatOperands(kind: "and" | "or", operands: readonly Query[], found: Query[] = []): Query[] {
  for (const operand of operands) {
    if (operand.kind === kind) flatOperands(kind, operand.operands, found);
    else found.push(operand);
  }
  return found;
}

/** The numbers of the lines that a clause cites. */
export function citedLines(query: Query, found: number[] = []): number[] {
  if (query.kind === "line") found.push(query.number);
  for (const child of childrenOf(query)) citedLines(child, found);
  return found;
}
