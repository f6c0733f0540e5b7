import { listOf } from "../../base/wording.ts";
import { compareAuthors } from "./authors.ts";
import {
  agreeingFields,
  compareAbstracts,
  compareDois,
  differingFields,
  type Evidence,
  gatherEvidence,
} from "./evidence.ts";
import { agreement, comparePages } from "./locators.ts";
import type { Relation } from "./pairs.ts";
import type { Profile } from "./profile.ts";
import { compareVenues } from "./venues.ts";
import { authorsFit, titlesFit, type Verdict, verdictOn } from "./verdict.ts";

/**
 * True for most pairs that merely share a few words, at little cost: they have other authors or stand in other places, and neither is
 * of a kind that is linked to another.
 */
export function arePlainlyUnrelated(a: Profile, b: Profile): boolean {
  const [one, other] = [a.record, b.record];
  if (a.title.notice !== b.title.notice || a.form === "preprint" || b.form === "preprint") return false;
  if (a.title.wordings[0]?.letters === b.title.wordings[0]?.letters) return false;
  const identifiers = [
    agreement(one.doi, other.doi),
    agreement(one.pmid, other.pmid),
    agreement(one.pmcid, other.pmcid),
  ];
  if (identifiers.includes("same") || (a.form === "abstract") !== (b.form === "abstract")) return false;
  const pages = comparePages(a.locator, b.locator);
  if (pages === "same" || pages === "overlapping") {
    // The same page of another journal.
    return compareVenues(a.venue, b.venue) === "different" && compareAuthors(a.authors, b.authors) === "different";
  }
  const clashes = [
    pages === "different",
    compareDois(one.doi, other.doi) === "different",
    one.year !== other.year && agreement(a.locator.volume, b.locator.volume) === "different",
    Math.abs((one.year ?? 0) - (other.year ?? 0)) > 1 && Boolean(one.year && other.year),
  ];
  return clashes.filter(Boolean).length > 1 || compareAuthors(a.authors, b.authors) === "different";
}

export function judge(a: Profile, b: Profile): { verdict: Verdict; evidence: Evidence } {
  const evidence = gatherEvidence(a, b);
  return { verdict: verdictOn(evidence, a, b), evidence };
}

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
