import { say } from "../../base/phrase.ts";
import { MAX_DEPTH } from "../limits.ts";
import type { Grammar, Operator } from "../syntaxes/syntax.ts";
import type { Clause, Link } from "./clause.ts";
import { excerpt, type Findings } from "./findings.ts";

type Levels = Grammar["precedence"];

/** Groups the operands of one bracket as the platform does, and reports where a reader could think otherwise. */
export function applyPrecedence(
  operands: readonly Clause[],
  links: readonly Link[],
  text: string,
  grammar: Grammar,
  findings: Findings,
): Clause | undefined {
  const [first] = operands;
  if (!first || operands.length === 1) return first;
  const span = { from: first.span.from, to: operands.at(-1)?.span.to ?? first.span.to };
  const clause = group(operands, links, grammar.precedence);
  if (!clause) {
    findings.error("too-deep", say`The operators here nest more than ${MAX_DEPTH} deep.`, span);
    return { type: "failed", span };
  }
  const differs = ({ near }: Link, index: number) => {
    const before = links[index - 1]?.near;
    return near && before && (near.distance !== before.distance || near.ordered !== before.ordered);
  };
  if (grammar.uniformChains && links.some(differs)) {
    findings.warn(
      "proximity-chain",
      say`${findings.platform} refuses a chain of proximities that differ. Add brackets.`,
      span,
    );
  }
  const proximityDoubt = links.some(({ near }) => near) && links.some(({ near }) => !near) && grammar.proximityDoubt;
  if (!proximityDoubt && !isAmbiguous(links, grammar.precedence)) return clause;

  const reading = bracketed(clause, text);
  if (grammar.strict?.mixing) {
    const orders: Levels[] = [
      [["near"], ["and", "not"], ["or"]],
      [["near"], ["or"], ["and", "not"]],
    ];
    const [one = "", other = ""] = orders.map((levels) =>
      excerpt(bracketed(group(operands, links, levels) ?? clause, text), 200),
    );
    const message = say`OR is mixed with AND or NOT without brackets. Write either ${one} or else ${other}`;
    findings.error("mixed-operators", message, span);
  } else {
    const doubt = proximityDoubt || grammar.precedenceDoubt;
    const shown = excerpt(reading, 120);
    const message = doubt
      ? say`Operators are mixed without brackets. ${doubt} It is read here as ${shown}`
      : say`Operators are mixed without brackets. ${findings.platform} reads this as ${shown}`;
    findings.warn("mixed-operators", message, span);
  }
  return clause;
}

function isAmbiguous(links: readonly Link[], levels: Levels): boolean {
  const operators = links.map(({ operator }) => operator);
  const used = new Set(operators);
  if (used.size === 1) return false;
  const level = (operator: Operator) => levels.findIndex((each) => each.includes(operator));
  if (used.has("or") && (used.has("and") || used.has("not"))) return true;
  if (used.has("near") && [...used].some((each) => each !== "near" && level(each) <= level("near"))) return true;
  // "a NOT b AND c" has one meaning, unless AND binds first.
  return used.has("not") && level("and") < level("not") && operators.lastIndexOf("and") > operators.indexOf("not");
}

/** Undefined when the groups would nest too deep. */
function group(allOperands: readonly Clause[], allLinks: readonly Link[], levels: Levels): Clause | undefined {
  let [operands, links] = [allOperands, allLinks];
  for (const level of levels) {
    if (!links.some(({ operator }) => level.includes(operator))) continue;
    const grouped: Clause[] = [];
    const remaining: Link[] = [];
    let open: { operator: Operator; operands: Clause[]; span: { from: number; to: number } } | undefined;
    let depth = 0;
    for (const [index, right] of operands.entries()) {
      const link = links[index - 1];
      const left = grouped.at(-1);
      if (!link || !left || !level.includes(link.operator)) {
        if (link) remaining.push(link);
        grouped.push(right);
        [open, depth] = [undefined, 0];
      } else if (open?.operator === link.operator && (link.operator === "and" || link.operator === "or")) {
        open.operands.push(right);
        open.span.to = right.span.to;
      } else {
        if (++depth > MAX_DEPTH) return undefined;
        open = { operator: link.operator, operands: [left, right], span: { from: left.span.from, to: right.span.to } };
        grouped[grouped.length - 1] = { type: "group", ...link, ...open };
      }
    }
    [operands, links] = [grouped, remaining];
  }
  return operands[0];
}

/** The clause as written, with brackets around the groups that precedence made. */
function bracketed(clause: Clause, text: string): string {
  if (clause.type !== "group") return text.slice(clause.span.from, clause.span.to);
  let result = "";
  let at = clause.span.from;
  for (const operand of clause.operands) {
    const inner = bracketed(operand, text);
    result += text.slice(at, operand.span.from) + (operand.type === "group" ? `(${inner})` : inner);
    at = operand.span.to;
  }
  return result;
}
