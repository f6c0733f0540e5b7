import { say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import { finalQuery, resolveLines, type Strategy } from "../../query/strategy.ts";
import { allOf, type Query } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import { type Limits, limitClauses, withLimits } from "../plan/plan.ts";
import type { LineCount, SourceDiagnosis } from "./diagnosis.ts";
import type { Probe } from "./probe.ts";
import { clauseOf, meetingAll, nameOf } from "./requirements.ts";

/** Asks for the last lines first: where a budget runs out, they say the most. */
export async function countLines(
  strategy: Strategy,
  limits: Limits,
  count: (query: Query) => Promise<number | null>,
): Promise<LineCount[]> {
  const resolved = resolveLines(strategy);
  const rows = strategy.lines.map(({ number, query, label = null, span = null }): [Omit<LineCount, "hits">, Query] => [
    { number, text: printQuery(query), label, span },
    resolved.get(number) ?? query,
  ]);
  const clauses = limitClauses(limits);
  if (clauses.length > 0) {
    const text = printQuery(allOf([{ kind: "line", number: strategy.lines.at(-1)?.number ?? 0 }, ...clauses]));
    rows.push([
      { number: null, text, label: say`the plan's limits`, span: null },
      withLimits(finalQuery(strategy), limits),
    ]);
  }
  const lines = await Promise.all(rows.reverse().map(async ([row, query]) => ({ ...row, hits: await count(query) })));
  return lines.reverse();
}

/** Adds the requirements of a search that finds nothing one by one, until nothing is left. */
export async function findEmptyingLine(probe: Probe): Promise<SourceDiagnosis["emptiedBy"]> {
  const { requirements } = probe;
  let before: number | undefined;
  for (const [index, requirement] of requirements.entries()) {
    const soFar = meetingAll(requirements.slice(0, index + 1));
    const hits = index === requirements.length - 1 ? 0 : soFar && (await probe.count(soFar));
    if (hits === null || hits === undefined) return null;
    if (hits > 0) {
      before = hits;
      continue;
    }
    const isBarren = before === undefined || (!requirement.excludes && (await probe.count(requirement.query)) === 0);
    const explanation = isBarren
      ? say`The search is emptied by ${nameOf(requirement)}, which finds nothing on its own.`
      : say`The search is emptied by ${nameOf(requirement)}, which removes the last ${counted(before ?? 0, "hit")}.`;
    return { line: requirement.line, clause: clauseOf(requirement), explanation };
  }
  return null;
}
