import { listOf } from "../../base/wording.ts";
import { agreeingFields, compareAbstracts, differingFields, type Evidence, gatherEvidence } from "./evidence.ts";
import type { Profile } from "./profile.ts";
import { authorsFit, titlesFit, type Verdict, verdictOn } from "./verdict.ts";

export function judge(a: Profile, b: Profile): { verdict: Verdict; evidence: Evidence } {
  const evidence = gatherEvidence(a, b);
  return { verdict: verdictOn(evidence, a, b), evidence };
}

export type Relation = "preprint" | "conference-abstract" | "erratum" | "retraction";

/** What `a` is to `b`, when they are two publications of one piece of work. */
export function relationOf(evidence: Evidence, a: Profile, b: Profile): Relation | undefined {
  const isSameWork = titlesFit(evidence) && evidence.distinctive && evidence.authors !== "different";
  if (b.title.notice || b.form === "preprint" || b.form === "abstract") return undefined;
  if (a.title.notice === "erratum" || a.title.notice === "retraction") return isSameWork ? a.title.notice : undefined;
  if (a.form === "abstract")
    return isSameWork && authorsFit(evidence) && b.form === "paper" ? "conference-abstract" : undefined;
  if (a.form !== "preprint") return undefined;
  const isRetitled =
    evidence.title === "similar" && evidence.authors === "same" && compareAbstracts(a, b) !== "different";
  return isSameWork || isRetitled || evidence.arxiv === "same" || evidence.doi === "same" ? "preprint" : undefined;
}

export function explain(evidence: Evidence, a: Profile, b: Profile): string {
  const [same, different] = [agreeingFields(evidence, a), differingFields(evidence)];
  const isIdentified = evidence.accession === "same" || evidence.doi === "same" || evidence.pages === "same";
  const abstracts = isIdentified ? "unknown" : compareAbstracts(a, b);
  if (abstracts !== "unknown") (abstracts === "same" ? same : different).push("abstract");
  const notice = a.title.notice === b.title.notice ? undefined : (a.title.notice ?? b.title.notice);
  return [
    same.length > 0 ? `Same ${listOf(same)}` : "Similar descriptions",
    ...(different.length > 0 ? [`different ${listOf(different)}`] : []),
    ...(notice ? [`only one is marked as ${notice === "erratum" ? "an" : "a"} ${notice}`] : []),
  ].join("; ");
}
