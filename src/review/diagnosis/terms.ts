import { say } from "../../base/phrase.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { finalQuery } from "../../query/strategy.ts";
import type { Query } from "../../query/tree.ts";
import { printQuery } from "../../query/write.ts";
import type { SourceRecord } from "../../works/record.ts";
import { rewrite } from "../advice/edits.ts";
import { type Limits, withLimits } from "../plan/plan.ts";
import type { TermFinding } from "./diagnosis.ts";
import type { Probe } from "./probe.ts";
import { type Alternative, alternativesIn } from "./requirements.ts";

const MOST_LOCAL_TERMS = 300;
/** Terms matter less than lines and known papers, so they take no more than this share of a source's budget. */
const BUDGET_SHARE = 1 / 4;
const LONGEST_PACED_SECONDS = 3;

export interface TermShare extends Alternative {
  /** The whole search without the term. */
  without: Query;
}

export const searchesWithoutEachTerm = ({ search: { strategy } }: Probe, limits: Limits): TermShare[] =>
  alternativesIn(strategy)
    .slice(0, MOST_LOCAL_TERMS)
    .map((each) => ({ ...each, without: withLimits(finalQuery(rewrite(strategy, each.written, null)), limits) }));

export function termFinding(
  { termLine, term }: Alternative,
  facts: Pick<TermFinding, "finding" | "onlyHits" | "explanation">,
): TermFinding {
  return { line: termLine, term: printQuery(term), span: term.span ?? null, ...facts };
}

/** A term that alone brings one of the sampled hits adds something, and no request need be spent on it. */
function unproven(probe: Probe, terms: readonly TermShare[], sample: readonly SourceRecord[]): TermShare[] {
  const hits = sample.map((record) => new Searchable(record)).filter(compileQuery(probe.search.query));
  return terms.filter(({ without }) => hits.every(compileQuery(without)));
}

export interface TermCheck {
  findings: TermFinding[];
  /** The hits that only this term brings, for each term that was counted. */
  counted: (TermShare & { onlyHits: number })[];
  unchecked: number;
}

export async function checkTerms(
  probe: Probe,
  limits: Limits,
  total: number,
  sample: readonly SourceRecord[],
): Promise<TermCheck> {
  const { local } = probe.source.info;
  const terms = searchesWithoutEachTerm(probe, limits);
  const open = local ? terms : unproven(probe, terms, sample);
  const asked = open.slice(
    0,
    Math.min(probe.left, Math.floor(probe.allowed * BUDGET_SHARE), probe.requestsIn(LONGEST_PACED_SECONDS)),
  );
  const counts = await probe.countNarrower(asked.map(({ without }) => without));
  const counted = asked.flatMap((each, index) => {
    const count = counts[index] ?? null;
    return count === null ? [] : [{ ...each, onlyHits: Math.max(0, total - count) }];
  });
  const findings: TermFinding[] = [];
  for (const each of counted.filter(({ onlyHits }) => onlyHits === 0)) {
    const facts =
      local && (await probe.count(each.term)) === 0
        ? ({ finding: "no-hits", explanation: say`It finds nothing here. Check its spelling and field.` } as const)
        : ({ finding: "adds-nothing", explanation: say`The search finds the same hits here without it.` } as const);
    findings.push(termFinding(each, { ...facts, onlyHits: 0 }));
  }
  const proven = terms.length - open.length;
  return { findings, counted, unchecked: alternativesIn(probe.search.strategy).length - proven - counted.length };
}
