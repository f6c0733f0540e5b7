import { inEnglish } from "../base/phrase.ts";
import { VERSION } from "../base/version.ts";
import { plural } from "../base/wording.ts";
import type { Project } from "../review/project/project.ts";
import { SharedWork } from "../review/project/project-cache.ts";
import { paragraph, type Report } from "./document.ts";
import { gatherFacts } from "./facts.ts";
import { itemsOf } from "./items.ts";
import { appendix } from "./sections/appendix.ts";
import { development } from "./sections/development.ts";
import { limitations } from "./sections/limitations.ts";
import { checklist, identification, methods } from "./sections/methods.ts";
import { modelUse } from "./sections/models.ts";

/** Raise it when the same journal would give other words, so that earlier bundles are compared by their counts alone. */
export const REPORT_EDITION = `${VERSION}/1`;

const reports = new SharedWork<Report>();

export async function buildReport(project: Project): Promise<Report> {
  return structuredClone(await reports.resultOf(project, project.hash, () => composeReport(project)));
}

async function composeReport(project: Project): Promise<Report> {
  const facts = await gatherFacts(project);
  const { head, state, asPhrases } = facts;
  const items = itemsOf(facts);
  const origin = `This report was computed by Lumen ${VERSION} from a journal of ${plural(head.seq, "entry", "entries")}, each holding the SHA-256 hash of the one before. The hash of the last is:`;
  return {
    title: "Report of the literature search",
    question: state.choices.question,
    seq: head.seq,
    sections: [
      { id: "methods", title: "Search methods", blocks: methods(facts, items) },
      { id: "flow", title: "Records identified", blocks: identification(facts) },
      { id: "development", title: "Development of the strategy", blocks: development(facts) },
      { id: "limitations", title: "Limitations", blocks: limitations(facts) },
      { id: "models", title: "Use of artificial intelligence", blocks: modelUse(facts) },
      { id: "checklist", title: "PRISMA-S checklist", blocks: checklist(inEnglish(items)) },
      { id: "appendix", title: "Appendix: search strategies", blocks: appendix(facts) },
      { id: "origin", title: "Verification", blocks: [paragraph(origin), { kind: "code", text: head.hash }] },
    ],
    items,
    unanswered: items.filter(({ needsAnswer }) => needsAnswer).map(({ number }) => number),
    ...asPhrases,
  };
}
