import type { Diagnostic } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import type { Abilities } from "../abilities.ts";
import { type Role, rolesOf } from "../loss.ts";
import { resolveLines, type Strategy, type StrategyLine } from "../strategy.ts";
import { keyOf, type Query } from "../tree.ts";
import { ClauseAdapter, nothingLeft } from "./clauses.ts";
import { isQuery, type Outcome } from "./outcome.ts";

/** What stands for a line where it is cited, and whether that means just what the line did. */
interface Citation {
  readonly outcome: Outcome;
  readonly isExact: boolean;
}

/**
 * As `adapt`, keeping the lines, which are numbered afresh from 1 as platforms do. A line with nothing left goes.
 * An inexact line that is both included and excluded is written twice, since each use must err its own way.
 */
export function adaptLines(
  strategy: Strategy,
  abilities: Abilities,
  ownLine: (clause: Query) => boolean = () => false,
): { lines: StrategyLine[] | null; diagnostics: Diagnostic[] } {
  const roles = rolesOf(strategy);
  const citations = new Map<number, Partial<Record<Role, Citation>>>();
  const adapter: ClauseAdapter = new ClauseAdapter(abilities, resolveLines(strategy).values(), ({ number }, role) => {
    const citation = citations.get(number)?.[role];
    if (!citation) throw new RangeError(`Line ${number} is cited before it is adapted.`);
    if (!citation.isExact) adapter.lossCount++;
    return citation.outcome;
  });
  const lines: StrategyLine[] = [];
  const add = (query: Query): Query => ({ kind: "line", number: lines.push({ number: lines.length + 1, query }) });

  /** Some limits are commands on an earlier line, and cannot share a line with the search. */
  const addWithLimits = (query: Query): Query => {
    const limits = query.kind === "and" ? query.operands.filter(ownLine) : [];
    const [first, ...others] = query.kind === "and" ? query.operands.filter((each) => !ownLine(each)) : [];
    if (!first || limits.length === 0) return query.kind === "line" ? query : add(query);
    const search = addWithLimits(others.length > 0 ? { kind: "and", operands: [first, ...others] } : first);
    return add({ kind: "and", operands: [search, ...limits] });
  };

  let last: Outcome = "everything";
  for (const { number, query } of strategy.lines) {
    const ofLine: Partial<Record<Role, Citation>> = {};
    for (const role of roles.get(query) ?? []) {
      if (ofLine.include?.isExact) {
        ofLine[role] = ofLine.include;
        continue;
      }
      const before = adapter.lossCount;
      const outcome = adapter.adapt(query, role);
      if (ofLine.include && isSameLine(outcome, ofLine.include.outcome, lines)) last = ofLine.include.outcome;
      else last = isQuery(outcome) ? addWithLimits(outcome) : outcome;
      ofLine[role] = { outcome: last, isExact: adapter.lossCount === before };
    }
    citations.set(number, ofLine);
  }
  const final = strategy.lines.at(-1);
  if (!isQuery(last))
    return {
      lines: null,
      diagnostics: [...adapter.diagnostics, ...(final ? [nothingLeft(abilities, final.query)] : [])],
    };
  if (last.kind === "line" && last.number !== lines.length) add(last);
  const isMoved = ({ number }: StrategyLine) => {
    const { include, exclude } = citations.get(number) ?? {};
    const outcome = (include ?? exclude)?.outcome ?? "nothing";
    return !isQuery(outcome) || outcome.kind !== "line" || outcome.number !== number;
  };
  const moved = strategy.lines.length > 1 ? strategy.lines.find(isMoved) : undefined;
  if (!moved) return { lines, diagnostics: adapter.diagnostics };
  const message = say`From line ${moved.number} on, the lines are numbered differently in the translation.`;
  return { lines, diagnostics: [...adapter.diagnostics, { code: "lines-renumbered", severity: "note", message }] };
}

function isSameLine(outcome: Outcome, written: Outcome, lines: readonly StrategyLine[]): boolean {
  const query = isQuery(written) && written.kind === "line" ? lines[written.number - 1]?.query : undefined;
  return query !== undefined && isQuery(outcome) && keyOf(query) === keyOf(outcome);
}
