import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { MAX_DEPTH, MAX_ERRORS, sizeOfTerm } from "../limits.ts";
import { citedLines } from "../shape.ts";
import { MAX_EXPANDED_NODES, type Strategy, type StrategyLine } from "../strategy.ts";
import { childrenOf, type Query } from "../tree.ts";
import type { Findings } from "./findings.ts";
import type { WrittenLine } from "./lines.ts";

interface Extent {
  readonly size: number;
  readonly depth: number;
}
const LEAF: Extent = { size: 1, depth: 1 };

/** Reports repeated numbers, references that lead nowhere, and lines that expand past the limits. */
export function checkReferences(
  lines: readonly { line: WrittenLine; query: Query | undefined }[],
  findings: Findings,
): void {
  const numbers = new Set(lines.map(({ line }) => line.number));
  let reported: Span | undefined;
  const extents = new Map<number, Extent>();
  for (const { line, query: own } of lines) {
    const measure = (query: Query): Extent => {
      if (query.kind === "line") {
        const extent = extents.get(query.number);
        if (extent) return extent;
        const span = query.span ?? line;
        // A range such as "or/1-99" is one mistake.
        if (span === reported || findings.errorCount >= MAX_ERRORS) return LEAF;
        reported = span;
        if (query.number === line.number)
          findings.error("circular-reference", say`Line ${line.number} refers to itself.`, span);
        else if (!numbers.has(query.number))
          findings.error("missing-line", say`There is no line ${query.number}.`, span);
        else
          findings.error(
            "circular-reference",
            say`Line ${line.number} refers to line ${query.number}, which comes after it.`,
            span,
          );
        return LEAF;
      }
      let [size, depth] = [query.kind === "term" ? sizeOfTerm(query) : 1, 0];
      for (const child of childrenOf(query)) {
        const extent = measure(child);
        size += extent.size;
        depth = Math.max(depth, extent.depth);
      }
      return { size, depth: depth + 1 };
    };
    const extent = own ? measure(own) : LEAF;
    if (extents.has(line.number)) {
      findings.error("repeated-line-number", say`Two lines have the number ${line.number}.`, line.numberSpan ?? line);
    }
    if (extent.size > MAX_EXPANDED_NODES) {
      findings.error(
        "strategy-too-large",
        say`This line expands to over ${formatCount(MAX_EXPANDED_NODES)} clauses.`,
        line,
      );
      return;
    }
    if (extent.depth > MAX_DEPTH) {
      findings.error("too-deep", say`With the lines it refers to, this line nests more than ${MAX_DEPTH} deep.`, line);
      return;
    }
    extents.set(line.number, extent);
  }
}

/** The lines that the last line does not reach. */
export function unusedLines({ lines }: Strategy): StrategyLine[] {
  const used = new Set([lines.at(-1)?.number]);
  for (const { number, query } of lines.toReversed()) {
    if (used.has(number)) for (const cited of citedLines(query)) used.add(cited);
  }
  return lines.filter(({ number }) => !used.has(number));
}
