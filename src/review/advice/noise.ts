import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { flatOperands } from "../../query/shape.ts";
import { allOf, keyOf, type Query } from "../../query/tree.ts";
import type { TermFinding } from "../diagnosis/diagnosis.ts";
import type { Examination } from "../diagnosis/examine.ts";
import { searchesWithoutEachTerm, type TermShare, termFinding } from "../diagnosis/terms.ts";
import type { Limits } from "../plan/plan.ts";
import type { Evidence } from "./evidence.ts";
import { sizeOf } from "./record-index.ts";

/** A term is worth a look when it alone brings this share of the hits, and at least `FEWEST_HITS`. */
const SUSPECT_SHARE = 0.1;
const FEWEST_HITS = 20;
/** It is noise when those hits are relevant at most this often, compared with the other hits. */
const NOISE_RATE = 1 / 4;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

const isSuspect = (onlyHits: number, total: number) => onlyHits >= Math.max(FEWEST_HITS, total * SUSPECT_SHARE);

/** False when the counts already show that no term brings enough hits to be noise. */
export const mayHaveNoise = ({ probe, total, terms }: Examination, limits: Limits): boolean =>
  total !== null &&
  (probe.source.info.local
    ? terms.counted.some(({ onlyHits }) => isSuspect(onlyHits, total))
    : total >= FEWEST_HITS && searchesWithoutEachTerm(probe, limits).length > 0);

function partsNotIn(query: Query, other: Query): Query[] {
  const shared = new Set(flatOperands("and", [other]).map(keyOf));
  const own = flatOperands("and", [query]).filter((part) => !shared.has(keyOf(part)));
  return own.length > 0 ? own : [query];
}

/** The terms that alone bring many of a source's hits, with the rows of the pool that stay without each. */
export function heavyTerms({ probe, total, terms }: Examination, limits: Limits, { index, spans }: Evidence) {
  const { from, to } = spans.get(probe.id) ?? { from: 0, to: 0 };
  const drawn = to - from;
  if (!total || drawn === 0) return [];
  if (!probe.source.info.local) index.prepare([probe.search.query]);
  const candidates: (TermShare & { onlyHits?: number })[] = probe.source.info.local
    ? terms.counted.filter(({ onlyHits }) => isSuspect(onlyHits, total))
    : searchesWithoutEachTerm(probe, limits).filter(
        ({ term }) => sizeOf(index.matching(term)) >= drawn * SUSPECT_SHARE,
      );
  return candidates.flatMap((each) => {
    const keptRows = () => {
      // Every hit meets what the two searches share, so only the rest has to be looked for.
      const found = index.matching(allOf(partsNotIn(probe.search.query, each.without)));
      const rest = index.matching(allOf(partsNotIn(each.without, probe.search.query)));
      return found.map((bit, row) => (bit && !rest[row] ? 0 : 1));
    };
    const onlyHits = each.onlyHits ?? Math.round(total * (1 - sizeOf(keptRows().subarray(from, to)) / drawn));
    return isSuspect(onlyHits, total) ? [{ ...each, keptRows, onlyHits, share: onlyHits / total }] : [];
  });
}

export function findNoise(examination: Examination, limits: Limits, evidence: Evidence): TermFinding[] {
  return heavyTerms(examination, limits, evidence).flatMap(({ keptRows, onlyHits, share, ...term }) => {
    const kept = keptRows();
    if (evidence.relevant.some(({ key }) => !kept[evidence.rowOf(key)])) return [];
    const { recall } = evidence.recall(kept);
    if (!recall || (1 - recall.estimate) / share > (NOISE_RATE * recall.estimate) / (1 - share)) return [];
    const hits = examination.probe.source.info.local ? formatCount(onlyHits) : say`about ${formatCount(onlyHits)}`;
    const explanation = say`It alone brings ${hits} hits (${percent(share)}), with an estimated ${percent(1 - recall.estimate)} of the relevant papers.`;
    return [termFinding(term, { finding: "noise", onlyHits, explanation })];
  });
}
