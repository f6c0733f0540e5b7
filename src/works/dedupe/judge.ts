import { listOf } from "../../base/wording.ts";
import { agreeingFields, compareAbstracts, differingFields, type Evidence, gatherEvidence } from "./evidence.ts";
import type { Profile } from "./profile.ts";

/**
 * - `certain`: the same identifier or place in a venue, and the rest agrees.
 * - `likely`: all that both give agrees. They merge unless either could as well be a third publication.
 * - `uncertain`: for the researcher. `unproven`: too little to go on. Both may still be joined through a third record.
 * - `doubtful`: for the researcher, and never joined through a third record.
 * - `distinct`: two publications.
 */
export type Verdict = "certain" | "likely" | "uncertain" | "unproven" | "doubtful" | "distinct";

export interface Judgement {
  verdict: Verdict;
  evidence: Evidence;
}

const titlesAgree = ({ title }: Evidence): boolean => title === "equal" || title === "respelt";
const titlesFit = (evidence: Evidence): boolean => titlesAgree(evidence) || evidence.title === "shortened";
const authorsFit = ({ authors }: Evidence): boolean => authors === "same" || authors === "overlapping";

/** Too long to be the name of a column that its author writes for every issue. */
const isLong = ({ title }: Profile): boolean => (title.wordings[0]?.letters.length ?? 0) >= 45;

/** Reviews that are updated keep their title, authors and article number. */
const isUpdatedInPlace = ({ record }: Profile): boolean =>
  /cochrane/i.test(record.venue ?? "") || /14651858/.test(record.doi ?? "");

/** The same pages of the same volume. Venues have too many names for that field to be needed as well. */
function isSamePlace({ pages, volume, venue, yearsApart = 0, fillsPages }: Evidence, a: Profile): boolean {
  // Online journals and proceedings start every paper on page 1.
  if (pages !== "same" || volume === "different" || a.locator.firstPage === 1) return false;
  if (volume === "same") return venue === "same" || yearsApart <= 1;
  return venue === "different" ? fillsPages && yearsApart === 0 : yearsApart <= (fillsPages ? 1 : 0);
}

function formsClash(a: Profile, b: Profile): boolean {
  if (a.form === b.form) return false;
  if (a.form !== "unknown" && b.form !== "unknown") return true;
  const [known, { record }] = a.form === "unknown" ? [b, a] : [a, b];
  const isPublished = Boolean(record.venue || record.doi || record.pmid);
  return known.form !== "paper" && known.form !== "abstract" && isPublished;
}

/** An identifier or a place is shared. Either can hold several items: a supplement's DOI, a page of letters. */
function judgeColocated(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { doi, title, authors, pages, volume, issue, fillsPages, distinctive, accession } = evidence;
  const atMeeting = a.form === "abstract" || b.form === "abstract";
  const isAlone = pages === "same" && fillsPages && (a.locator.firstPage !== 1 || doi === "same");
  if (a.title.notice !== b.title.notice && !(isAlone && authors === "same")) {
    // Some databases list an erratum under the bare title of its paper, but at its own page.
    const isErratum = (a.title.notice ?? b.title.notice) === "erratum" && !(a.title.notice && b.title.notice);
    const isPaper = a.form === "paper" || b.form === "paper";
    if (isErratum && !isPaper && pages === "same" && authors !== "different" && doi !== "different") return "certain";
    return authors === "different" || pages === "different" || title === "different" ? "distinct" : "doubtful";
  }
  if (doi === "different" || accession === "different") {
    if (!titlesFit(evidence) || authors === "different") return "distinct";
    // A journal that changes publisher, or is also in an archive, has two DOIs for one article.
    const isTwiceRegistered = isAlone && authors === "same" && evidence.venue !== "different" && issue !== "different";
    return isTwiceRegistered && accession !== "different" && !isUpdatedInPlace(a) ? "certain" : "doubtful";
  }
  if (title === "renumbered") {
    if (!isAlone || authors !== "same") return "distinct";
    return volume === "same" && issue !== "different" && evidence.venue === "same" ? "certain" : "uncertain";
  }
  if (pages === "different" && (volume !== "different" || atMeeting)) {
    if (!titlesFit(evidence) || authors === "different") return "distinct";
    return titlesAgree(evidence) && distinctive && authorsFit(evidence) && !formsClash(a, b) ? "certain" : "doubtful";
  }
  if (titlesFit(evidence)) {
    if (authors === "different")
      return isAlone || (doi === "same" && distinctive && compareAbstracts(a, b) === "same") ? "certain" : "doubtful";
    if (doi === "same") return "certain";
    if (issue === "different" && !isAlone && !distinctive) return "distinct";
    return distinctive || isAlone || (authorsFit(evidence) && evidence.venue !== "different") ? "certain" : "uncertain";
  }
  if (authors === "different") return title === "similar" && isAlone ? "uncertain" : "distinct";
  if (compareAbstracts(a, b) === "same" && (!atMeeting || title === "similar")) return "certain";
  if (atMeeting) return title === "different" ? "distinct" : "uncertain";
  // What is left has another title or none: a translation, or a title changed in proof.
  if (issue === "different" && doi !== "same") return title === "similar" ? "uncertain" : "distinct";
  const isPinned = doi === "same" || (isAlone && volume === "same" && evidence.venue !== "different");
  if (title === "similar") return isPinned || (isAlone && authors === "same") ? "certain" : "uncertain";
  if (authors === "same" && isPinned && (isAlone || title === "unknown" || a.title.translated || b.title.translated))
    return "certain";
  if (title === "unknown" && isPinned)
    return doi === "same" || (volume === "same" && evidence.venue === "same") ? "likely" : "uncertain";
  return authorsFit(evidence) && (doi === "same" || isAlone) ? "uncertain" : "distinct";
}

/** Nothing pins the two to one place, so the title and authors must agree and nothing may contradict them. */
function judgeDescriptions(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { title, authors, venue, volume, issue, pages, yearsApart, distinctive, fillsPages } = evidence;
  if (title === "different" || title === "renumbered" || a.title.notice !== b.title.notice) return "distinct";
  if (evidence.doi === "different" || evidence.accession === "different" || evidence.arxiv === "different")
    return "distinct";
  if (formsClash(a, b)) return "distinct";
  const isStrong = titlesAgree(evidence) && distinctive && authors === "same";
  const inSameVolume = volume === "same" && venue !== "different" && (yearsApart ?? 0) <= 1;

  const clashes = [
    volume === "different",
    pages === "different",
    issue === "different",
    venue === "different",
    (yearsApart ?? 0) > 1,
  ];
  const clashCount = clashes.filter(Boolean).length;
  if (clashCount > 0) {
    if (!titlesFit(evidence) || !distinctive || !authorsFit(evidence)) return "distinct";
    // One wrong field among many right ones is a slip in cataloguing.
    const isSamePage = pages === "same" && a.locator.firstPage !== 1 && !isUpdatedInPlace(a);
    if (isStrong && isSamePage && venue === "same" && (yearsApart ?? 0) <= (fillsPages ? 1 : 0)) return "certain";
    if (clashCount > 1) return "distinct";
    // A short item elsewhere in the volume may be an unmarked erratum or abstract, so the two must be of a kind.
    const isOfAKind = issue === "same" || fillsPages || (a.form === "abstract" && b.form === "abstract");
    const isMispaged = pages === "different" && inSameVolume && isOfAKind && !yearsApart && isLong(a);
    if (isStrong && isMispaged && compareAbstracts(a, b) !== "different") return "likely";
    if (isStrong && venue === "different" && volume === "same" && issue === "same" && yearsApart === 0) return "likely";
    if (venue === "different") return yearsApart ? "distinct" : "doubtful";
    return isUpdatedInPlace(a) || (volume === "different" && yearsApart) ? "distinct" : "doubtful";
  }
  if (yearsApart && (isUpdatedInPlace(a) || isUpdatedInPlace(b))) return "distinct";
  if (authors === "different") return titlesAgree(evidence) && distinctive && inSameVolume ? "doubtful" : "distinct";
  if (title === "unknown") return "unproven";
  if (title === "similar") {
    if (authors !== "same") return "unproven";
    if (inSameVolume && pages === "overlapping" && fillsPages) return "likely";
    return compareAbstracts(a, b) === "same" && a.form !== "registration" && !yearsApart ? "likely" : "uncertain";
  }
  if (!distinctive) {
    if (authors !== "same" || yearsApart) return "unproven";
    if ((inSameVolume && (issue === "same" || pages !== "unknown")) || compareAbstracts(a, b) === "same")
      return "likely";
    return venue === "same" && titlesAgree(evidence) ? "uncertain" : "unproven";
  }
  if (inSameVolume && (authors !== "unknown" || titlesAgree(evidence))) return "likely";

  // An abstract is often followed by a paper of the same title, in the same journal.
  if ((a.form === "abstract") !== (b.form === "abstract")) {
    const { record } = a.form === "abstract" ? b : a;
    if (yearsApart !== 0 || venue !== "same" || record.doi || record.pmid) return "uncertain";
  }
  const abstracts = compareAbstracts(a, b);
  if (abstracts === "different") return "uncertain";
  if (abstracts === "same" && (venue === "same" || !yearsApart)) return "likely";
  const inSameVenue = venue === "same" || (venue === "similar" && !yearsApart);
  if (isStrong) return inSameVenue || !yearsApart ? "likely" : "uncertain";
  if (title === "shortened") return authors === "same" && inSameVenue && yearsApart === 0 ? "likely" : "uncertain";
  return venue === "same" && yearsApart === 0 ? "likely" : "uncertain";
}

function verdictOn(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { accession, doi, arxiv, title, authors } = evidence;
  if (accession === "same") return title === "different" && authors === "different" ? "doubtful" : "certain";
  if ((a.form === "preprint") !== (b.form === "preprint")) {
    // A preprint's record may carry the DOI of its published version; only the server's own DOI proves sameness.
    const other = a.form === "preprint" ? b : a;
    if (formsClash(a, b) || other.record.doi) return "distinct";
  }
  if (arxiv === "same" && a.form === "preprint" && b.form === "preprint") return "certain";
  if (a.trialNumber && accession === "different") return "distinct";
  const isColocated =
    doi === "same" || (isSamePlace(evidence, a) && !(isUpdatedInPlace(a) && evidence.issue === "different"));
  return isColocated ? judgeColocated(evidence, a, b) : judgeDescriptions(evidence, a, b);
}

export function judge(a: Profile, b: Profile): Judgement {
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
  const notice = a.title.notice === b.title.notice ? undefined : (a.title.notice ?? b.title.notice);
  return [
    same.length > 0 ? `Same ${listOf(same)}` : "Similar descriptions",
    ...(different.length > 0 ? [`different ${listOf(different)}`] : []),
    ...(notice ? [`only one is marked as ${notice === "erratum" ? "an" : "a"} ${notice}`] : []),
  ].join("; ");
}
