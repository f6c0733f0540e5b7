import { keyOf, type Query } from "../../query/tree.ts";
import { hasWildcard } from "../../query/wildcards.ts";

/** Whether every hit of `a` is sure to be a hit of `b`, by their form alone. False means that it is not sure. */
export function implies(a: Query, b: Query): boolean {
  if (a.kind === "or") return a.operands.every((operand) => implies(operand, b));
  if (b.kind === "and") return b.operands.every((operand) => implies(a, operand));
  if (b.kind === "or" && b.operands.some((operand) => implies(a, operand))) return true;
  if (a.kind === "and") return a.operands.some((operand) => implies(operand, b));
  if (a.kind === "not") {
    return b.kind === "not" ? implies(a.include, b.include) && implies(b.exclude, a.exclude) : implies(a.include, b);
  }
  if (a.kind === "near") {
    if (b.kind !== "near") return implies(a.left, b) || implies(a.right, b);
    return (
      a.distance <= b.distance &&
      (a.ordered || !b.ordered) &&
      keyOf(a.left) === keyOf(b.left) &&
      keyOf(a.right) === keyOf(b.right)
    );
  }
  if (a.kind === "term" && b.kind === "term") {
    const [text, other] = [a.text.toLowerCase(), b.text.toLowerCase()];
    const root = /^([\p{L}\p{N} ]*[\p{L}\p{N}])\*$/u.exec(other)?.[1];
    const isTruncation = root !== undefined && text.startsWith(root) && !hasWildcard(root);
    return (
      (text === other || isTruncation) &&
      (b.fields.includes("all") || a.fields.every((field) => b.fields.includes(field)))
    );
  }
  if (a.kind === "date" && b.kind === "date") {
    const last = (date: string) => `${date}-99-99`.slice(0, 10);
    return a.basis === b.basis && (a.from ?? "") >= (b.from ?? "") && last(a.to ?? "9999") <= last(b.to ?? "9999");
  }
  return a.kind === b.kind && keyOf(a) === keyOf(b);
}
