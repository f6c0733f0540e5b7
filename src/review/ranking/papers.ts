import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { listed, sentences } from "../../base/wording.ts";
import { recordSchema, splitRecordKey } from "../../works/record.ts";
import { shortened } from "../diagnosis/requirements.ts";
import { openProvenance, trailSchema } from "../papers/provenance.ts";
import { type Work, worksOf } from "../papers/works.ts";
import type { Project } from "../project/project.ts";
import { linksOf } from "./links.ts";
import { termMatcher } from "./matched-terms.ts";
import { type PageRequest, rankedPage, standingOf } from "./pages.ts";
import { type Assessment, ORDER_NAMES, type Paper, paperSchema } from "./paper.ts";
import type { Standing } from "./ranking.ts";

/** Below this cosine, two papers share little more than their field's common words. */
const NEAR = 0.15;
const TERMS_NAMED = 4;

const JUDGEMENTS = {
  known: say`A known paper.`,
  relevant: say`Judged relevant.`,
  "not-relevant": say`Judged not relevant.`,
  unsure: say`Judged unsure.`,
};

function reasonOf(
  { judgement, matchedTerms, nearest }: Omit<Assessment, "reason">,
  telling: readonly string[],
  work: Work,
): Prose {
  const reasons = [
    judgement && JUDGEMENTS[judgement],
    matchedTerms.length > 0 && say`Matches ${listed(matchedTerms.slice(0, TERMS_NAMED))}.`,
    telling.length > 0 && say`In its favour: ${listed(telling.slice(0, TERMS_NAMED))}.`,
    nearest?.title && nearest.similarity >= NEAR && say`Near the relevant paper "${shortened(nearest.title)}".`,
    !work.record.abstract && say`It has no abstract to go on.`,
  ];
  return reasons.some(Boolean)
    ? sentences(...reasons)
    : say`It shares no telling word with the question or the relevant papers.`;
}

function describer({ state, context }: Project): (work: Work, standing: Standing) => Paper {
  const matchedIn = termMatcher(state.choices.plan);
  return (work, { position, terms, confidence, nearest, judgement }) => {
    const { id: key, record, records } = work;
    const assessment = { confidence, nearest, matchedTerms: matchedIn(record), judgement };
    const links = linksOf(record, context.settings.resolverUrl);
    return {
      ...{ key, position, record, links },
      sources: [...new Set(records.map((each) => splitRecordKey(each.key).source))],
      ...assessment,
      reason: reasonOf(assessment, terms, work),
      facts: { citations: record.citedByCount ?? null, year: record.year ?? null, venue: record.venue ?? null },
      access: links.openCopy ? "open" : (record.access ?? "unknown"),
      retracted: record.retracted === true || records.some((each) => each.record.retracted),
    };
  };
}

export async function listPapers(project: Project, request: PageRequest) {
  const { order, offset, limit } = request;
  const { standings, total, warning } = await rankedPage(project, request);
  const byKey = new Map(standings.map((standing) => [standing.key, standing]));
  const describe = describer(project);
  return {
    items: (await worksOf(project, [...byKey.keys()])).flatMap((work) => {
      const standing = work.records.map(({ key }) => byKey.get(key)).find(Boolean);
      return standing ? describe(work, standing) : [];
    }),
    total,
    nextOffset: offset + limit < total ? offset + limit : null,
    order,
    orderName: ORDER_NAMES[order],
    warnings: warning ? [warning] : [],
  };
}

export const paperInFullSchema = paperSchema.extend({
  /** What each source said. */
  records: z.array(z.object({ key: z.string(), source: z.string(), record: recordSchema })),
  /** Each search that found it, oldest first. */
  provenance: z.array(trailSchema),
});

/** Its `position` is in the order by relevance. */
export async function getPaper(project: Project, key: string): Promise<z.infer<typeof paperInFullSchema>> {
  const [work] = await worksOf(project, [key]);
  const standing = work && (await standingOf(project, work.id));
  if (!work || !standing) {
    throw new LumenError("not-found", "unknown-paper", say`"${key}" is not among the papers found.`, {
      next: byDoor({ terminal: "Use a key that `lumen papers` shows.", screen: say`Choose a paper from the list.` }),
    });
  }
  const [provenance = []] = await (await openProvenance(project))([work]);
  const records = work.records.map((each) => ({
    key: each.key,
    source: splitRecordKey(each.key).source,
    record: each.record,
  }));
  return { ...describer(project)(work, standing), records, provenance };
}
