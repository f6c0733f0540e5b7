import { useEffect, useMemo, useState } from "react";
import type { Diagnostic, LineCount, TestRun } from "../../../src/operations/shapes.ts";
import { strategyFor } from "../../../src/query/overrides.ts";
import type { Plan } from "../../../src/review/plan/plan.ts";
import { useOperation } from "../../api/queries.ts";
import { count } from "../../messages/language.ts";
import { unchangedLines } from "./unchanged-lines.ts";

const COUNT_AFTER_MS = 50;
const LINT_AFTER_MS = 350;

export interface CountedLine {
  /** Null for the row that applies the plan's limits. */
  number: number | null;
  /** Its offset in the text. */
  at: number | undefined;
  /** One for each source. */
  cells: string[];
}

function useAfterPause(text: string, milliseconds: number): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, milliseconds, text);
    return () => clearTimeout(timer);
  }, [text, milliseconds]);
  return settled;
}

interface Editing {
  project: string;
  text: string;
  plan: Plan;
  sources: string[];
  test: TestRun | null;
}

/** Libraries are counted as the user types. Other sources keep the counts of lines that are as tested. */
export function useLineCounts({ project, text, plan, sources, test }: Editing, syntax: string | undefined) {
  const settled = useAfterPause(text, COUNT_AFTER_MS);
  const enabled = settled.trim() !== "" && sources.some((id) => id.startsWith("library:"));
  const live = useOperation("lineCounts", { project, text: settled }, { enabled });
  const isCurrent = settled === text && (!enabled || !live.isPending);

  const lines = useMemo(() => {
    if (!isCurrent) return undefined;
    const columns = sources.map((id): LineCount[] => {
      const counted = live.data?.sources[id];
      if (counted || !test) return counted ?? [];
      const [tested, counts] = [strategyFor(test.plan, id), test.diagnosis.sources[id]?.lines ?? []];
      if (tested !== text) return syntax === "lumen" ? unchangedLines(counts, tested, text) : [];
      const sameLimits = JSON.stringify(test.plan.limits) === JSON.stringify(plan.limits);
      return counts.filter(({ number }) => number !== null || sameLimits);
    });
    const rows = new Map(columns.flat().map((line) => [line.number, line]));
    return [...rows.values()].map(({ number, span }): CountedLine => {
      const cells = columns
        .map((column) => column.find((line) => line.number === number))
        .map((line) => (line ? count(line.hits) : "–"));
      return { number, at: span?.from, cells };
    });
  }, [isCurrent, live.data, sources, test, text, syntax, plan.limits]);
  return { lines, warnings: live.data?.warnings ?? [] };
}

/** What the linter says of the text, and what the test said of its terms. */
export function useFindings({ text, sources, test }: Editing) {
  const settled = useAfterPause(text, LINT_AFTER_MS);
  const { data, isPlaceholderData } = useOperation("lint", { text: settled }, { live: false, keepPrevious: true });
  const findings = useMemo(() => {
    const terms = sources.flatMap((id) =>
      test && strategyFor(test.plan, id) === text
        ? (test.diagnosis.sources[id]?.terms ?? []).map((term) => ({ ...term, source: test.results[id]?.name }))
        : [],
    );
    const ofTerms = terms.map(
      ({ finding, explanation, span, source, term, line }): Diagnostic => ({
        code: finding,
        severity: "note",
        message: `${term}${sources.length > 1 ? ` · ${source}` : ""}: ${explanation}`,
        line,
        span: span ?? undefined,
      }),
    );
    return [...(data?.findings ?? []), ...ofTerms];
  }, [data, sources, test, text]);
  return { findings, syntax: data?.syntax, isCurrent: settled === text && !isPlaceholderData };
}
