import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { strategyFor } from "../../query/overrides.ts";
import { parseQuery, readStrategy } from "../../query/read.ts";
import { unusedLines } from "../../query/reading/references.ts";
import { flatOperands } from "../../query/shape.ts";
import { finalQuery, type Strategy, type StrategyLine } from "../../query/strategy.ts";
import { allOf, anyOf, mapChildren, nodesOf, type Query } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import { plannedSource, strategyChange, strategyText } from "../plan/edit-plan.ts";
import type { Plan } from "../plan/plan.ts";
import { strategyOf } from "../plan/planned-searches.ts";
import type { QueryEdit } from "./suggestion.ts";

const MOST_REMEMBERED = 4;
const recent = new Map<string, Strategy>();

/** Each edit that is tried needs the strategy before and after it twice, and reading is most of the work. */
export function strategyIn(text: string): Strategy {
  const strategy = recent.get(text) ?? strategyOf(text, "lumen").strategy;
  recent.delete(text);
  recent.set(text, strategy);
  for (const old of recent.keys()) if (recent.size > MOST_REMEMBERED) recent.delete(old);
  return strategy;
}

const badEdit = (message: Prose) =>
  new LumenError("invalid", "bad-edit", message, {
    next: byDoor({
      terminal: "`lumen strategy` shows the lines as they stand.",
      screen: say`Check the lines of the strategy as they stand.`,
    }),
  });

/** The strategy with one node, found by identity, replaced. Null removes it, and with it every line that it leaves empty. */
export function rewrite(strategy: Strategy, target: Query, replacement: Query | null): Strategy {
  const emptied = new Set<number>();
  const change = (node: Query): Query | null => {
    if (node === target) return replacement;
    if (node.kind === "line") return emptied.has(node.number) ? null : node;
    if (node.kind === "and" || node.kind === "or") {
      const operands = node.operands.flatMap((operand) => change(operand) ?? []);
      if (operands.length === 0) return null;
      return (node.kind === "and" ? allOf : anyOf)(flatOperands(node.kind, operands));
    }
    if (node.kind === "not") {
      const [include, exclude] = [change(node.include), change(node.exclude)];
      return include && exclude ? { ...node, include, exclude } : include;
    }
    return mapChildren(node, (child) => {
      const changed = change(child);
      if (changed) return changed;
      throw badEdit(say`A proximity needs both its sides. Replace the whole proximity instead.`);
    });
  };
  const lines = strategy.lines.flatMap((line): StrategyLine[] => {
    const query = change(line.query);
    if (!query) emptied.add(line.number);
    return query ? [{ ...line, query }] : [];
  });
  if (emptied.has(strategy.lines.at(-1)?.number ?? 0)) throw badEdit(say`Nothing would be left to search for.`);
  return { lines };
}

function findTarget(strategy: Strategy, number: number, target: string | undefined): Query {
  const line = strategy.lines.find((each) => each.number === number);
  if (!line) throw badEdit(say`There is no line ${number}.`);
  if (target === undefined) return line.query;
  const read = readStrategy(target, { syntax: "lumen" }).strategy;
  const wanted = read ? printQuery(finalQuery(read)) : target;
  const nodes = nodesOf(line.query);
  // Inside `title:(a OR b)` a person names the term as they see it, without its field.
  const found =
    nodes.find((node) => printQuery(node) === wanted) ??
    nodes.find((node) => node.kind === "term" && printQuery(node).endsWith(`:${wanted}`));
  if (found) return found;
  throw badEdit(say`Line ${number} has no clause ${target}.`);
}

function appended({ lines }: Strategy, kind: "require" | "exclude", clause: Query): Strategy {
  const next = Math.max(...lines.map(({ number }) => number)) + 1;
  const search: Query = { kind: "line", number: lines.at(-1)?.number ?? 0 };
  const added: Query = { kind: "line", number: next };
  const query: Query = kind === "require" ? allOf([search, added]) : { kind: "not", include: search, exclude: added };
  return { lines: [...lines, { number: next, query: clause }, { number: next + 1, query }] };
}

function edited(strategy: Strategy, edit: Exclude<QueryEdit, { kind: "set-limits" }>): Strategy {
  if (edit.kind === "require" || edit.kind === "exclude") return appended(strategy, edit.kind, parseQuery(edit.clause));
  const target = findTarget(strategy, edit.line, edit.target);
  const clause = edit.kind === "remove" ? null : parseQuery(edit.clause);
  const replacement = edit.kind === "widen" && clause ? anyOf(flatOperands("or", [target, clause])) : clause;
  const changed = rewrite(strategy, target, replacement);
  // Lines that the researcher keeps aside stay; only those that this edit has cut off go.
  const aside = new Set(unusedLines(strategy).map(({ number }) => number));
  const cutOff = unusedLines(changed).filter(({ number }) => !aside.has(number));
  return aside.size > 0 ? changed : { lines: changed.lines.filter((line) => !cutOff.includes(line)) };
}

/** What an edit changes in a plan. `source` names the source whose own strategy it edits, or null for the common one. */
export function planChange(plan: Plan, edit: QueryEdit, source: string | null): Partial<Plan> {
  if (edit.kind === "set-limits") return { limits: edit.limits };
  const strategy = strategyIn(source === null ? plan.strategy : strategyFor(plan, plannedSource(plan, source)));
  const text = strategyText(edited(strategy, edit));
  // An edit can make what no one could have typed, such as an AND inside a proximity.
  strategyIn(text);
  return strategyChange(plan, text, source ?? undefined);
}
