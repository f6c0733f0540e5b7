import { compareAbstracts, type Evidence } from "./evidence.ts";
import { pageCount } from "./locators.ts";
import type { Profile } from "./profile.ts";

/**
 * - `certain`: the same identifier or place in a venue, and the rest agrees.
 * - `likely`: the descriptions agree. They merge unless either could as well be a third publication.
 * - `uncertain` (put to the researcher) and `unproven` (too little to go on) may still meet through a third record.
 * - `doubtful`: something contradicts, so only the researcher or a certain match joins them.
 * - `distinct`: two publications, which no third record can join.
 */
export type Verdict = "certain" | "likely" | "uncertain" | "unproven" | "doubtful" | "distinct";

const titlesAgree = ({ title }: Evidence): boolean => title === "equal" || title === "respelt";
export const titlesFit = (evidence: Evidence): boolean => titlesAgree(evidence) || evidence.title === "shortened";
export const authorsFit = ({ authors }: Evidence): boolean => authors === "same" || authors === "overlapping";
const isStrong = (evidence: Evidence): boolean =>
  titlesAgree(evidence) && evidence.distinctive && evidence.authors === "same";

/** Too long to be the name of a column that its author writes for every issue. */
const hasLongTitle = ({ title }: Profile): boolean => (title.wordings[0]?.letters.length ?? 0) >= 45;

/** Cochrane reviews keep their title, authors and article number from protocol to last update. */
const isUpdatedInPlace = ({ record }: Profile): boolean =>
  /cochrane/i.test(record.venue ?? "") || /^10\.1002\/14651858/.test(record.doi ?? "");

/** Where every issue is paged from 1, its first pages say little without the issue's number. */
const isEarlyPage = ({ locator }: Profile): boolean => (locator.firstPage ?? 0) < 20;

function formsClash(a: Profile, b: Profile): boolean {
  if (a.form === b.form) return false;
  if (a.form !== "unknown" && b.form !== "unknown") return true;
  const [known, { record }] = a.form === "unknown" ? [b, a] : [a, b];
  const isPublished = Boolean(record.venue || record.doi || record.pmid);
  return known.form !== "paper" && known.form !== "abstract" && isPublished;
}

/** The same page of the same volume. Venues have too many names for that field to be needed as well. */
function isSamePlace(evidence: Evidence, a: Profile, b: Profile): boolean {
  const { pages, lastPage, volume, issue, venue, yearsApart = 0, fillsPages, distinctive } = evidence;
  // Online journals and proceedings start every paper on page 1.
  if (pages !== "same" || volume === "different" || a.locator.firstPage === 1) return false;
  if (isUpdatedInPlace(a) || isUpdatedInPlace(b)) return false;
  const isNamed = titlesFit(evidence) && distinctive;
  if (issue === "different" && (!isNamed || (isEarlyPage(a) && lastPage === "different"))) return false;
  if (isEarlyPage(a) && !isNamed && (volume !== "same" || (issue !== "same" && lastPage !== "same"))) return false;
  if (volume === "same") return venue === "same" || yearsApart <= 1;
  return venue === "different" ? fillsPages && yearsApart === 0 : yearsApart <= (fillsPages ? 1 : 0);
}

/** Both fill the same pages, where no second item can start. */
const isAlone = ({ pages, lastPage, fillsPages, distinctive }: Evidence): boolean =>
  pages === "same" && fillsPages && (distinctive || lastPage === "same");

/** Only one of two records at one place calls itself an erratum, a reply or a comment. */
function judgeUnevenNotices(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { title, authors, pages, doi } = evidence;
  // Some databases list an erratum under the bare title of its paper, but at its own page.
  const isBareErratum = [a, b].every(
    ({ title, form }) => (title.notice ?? "erratum") === "erratum" && form !== "paper",
  );
  if (isBareErratum && pages === "same" && authors !== "different" && doi !== "different") return "certain";
  if (authors === "different" || pages === "different" || title === "different" || doi === "different")
    return "distinct";
  return "doubtful";
}

/** A journal that changes publisher, or is also in an archive, has two DOIs for one article. */
function judgeUnevenIdentifiers(evidence: Evidence): Verdict {
  const { authors, venue, issue, distinctive, accession } = evidence;
  if (!titlesFit(evidence) || authors === "different") return "distinct";
  const isPinned =
    isAlone(evidence) && venue !== "different" && (distinctive ? issue !== "different" : issue === "same");
  return isPinned && authors === "same" && accession !== "different" ? "certain" : "doubtful";
}

/** One place and two titles: a translation, a title changed in proof, or two short items side by side. */
function judgeUnevenTitles(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { doi, title, authors, volume, venue } = evidence;
  const fillsPlace = isAlone(evidence) && (a.locator.firstPage !== 1 || doi === "same");
  if (authors === "different") return title === "similar" && fillsPlace ? "uncertain" : "distinct";
  const isPinned = doi === "same" || (fillsPlace && volume === "same" && venue !== "different");
  if (title === "renumbered") {
    if (!fillsPlace || authors !== "same") return "distinct";
    return isPinned && evidence.lastPage === "same" ? "certain" : "uncertain";
  }
  if (title === "similar" && authors === "same" && compareAbstracts(a, b) === "same") return "certain";
  if (a.form === "abstract" || b.form === "abstract") return title === "different" ? "distinct" : "uncertain";
  if (title === "similar") return isPinned || (fillsPlace && authors === "same") ? "certain" : "uncertain";

  const isTranslated = title === "unknown" || a.title.translated || b.title.translated;
  if (authors === "same" && isPinned && (fillsPlace || isTranslated || compareAbstracts(a, b) === "same"))
    return "certain";
  if (title === "unknown") return isPinned && (doi === "same" || venue === "same") ? "likely" : "uncertain";
  return authorsFit(evidence) && (doi === "same" || fillsPlace || isTranslated) ? "uncertain" : "distinct";
}

/** A DOI or a place is shared. Either can hold several items: a whole supplement, a page of letters. */
function judgeColocated(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { doi, authors, pages, volume, distinctive, accession } = evidence;
  if (a.title.notice !== b.title.notice && !(isAlone(evidence) && authors === "same"))
    return judgeUnevenNotices(evidence, a, b);
  if (doi === "different" || accession === "different") return judgeUnevenIdentifiers(evidence);
  if (pages === "different" && (volume !== "different" || a.form === "abstract" || b.form === "abstract")) {
    if (!titlesFit(evidence) || authors === "different") return "distinct";
    return distinctive && authorsFit(evidence) && !formsClash(a, b) ? "certain" : "doubtful";
  }
  if (!titlesFit(evidence)) return judgeUnevenTitles(evidence, a, b);
  if (authors === "different") {
    // Letters about one paper share its title, and often a page and a DOI.
    return isAlone(evidence) || (doi === "same" && distinctive && compareAbstracts(a, b) === "same")
      ? "certain"
      : "doubtful";
  }
  if (doi === "same" || distinctive) return "certain";
  return evidence.venue !== "different" && (authorsFit(evidence) || isAlone(evidence) || evidence.issue === "same")
    ? "certain"
    : "uncertain";
}

/** The title and authors may fit, but where or when it appeared does not. */
function judgeClash(evidence: Evidence, clashes: number, a: Profile, b: Profile): Verdict {
  const { venue, volume, issue, pages, yearsApart = 0, distinctive, fillsPages } = evidence;
  if (!titlesFit(evidence) || !distinctive || !authorsFit(evidence) || isUpdatedInPlace(a)) return "distinct";
  // One wrong field among many right ones is a slip in cataloguing.
  if (isStrong(evidence) && venue === "same") {
    const isMisnumbered = pages === "same" && (!isEarlyPage(a) || (evidence.lastPage === "same" && clashes === 1));
    if (isMisnumbered && yearsApart <= (fillsPages ? 1 : 0)) return "certain";
    // A short item elsewhere in the volume may be an unmarked erratum or abstract, so the two must be of a kind.
    const areShort = a.form !== "paper" && b.form !== "paper";
    const areNeighbours = Math.abs((a.locator.firstPage ?? 0) - (b.locator.firstPage ?? 0)) <= 2;
    const atOneMeeting =
      areShort && yearsApart === 0 && (areNeighbours || a.form === "abstract" || b.form === "abstract");
    const isMispaged =
      clashes === 1 &&
      pages === "different" &&
      (atOneMeeting || (volume === "same" && (issue === "same" || fillsPages)));
    if (isMispaged && hasLongTitle(a) && compareAbstracts(a, b) !== "different") return "likely";
  }
  if (clashes > 1) return "distinct";
  if (isStrong(evidence) && venue === "different" && volume === "same" && yearsApart === 0) {
    if (issue === "same" || pages !== "unknown" || (a.locator.volume ?? 0) > 9) return "likely";
  }
  return yearsApart > 0 && (venue === "different" || volume === "different") ? "distinct" : "doubtful";
}

/** The titles fit and nothing contradicts, but neither record says enough of where it appeared. */
function judgeUnplaced(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { title, authors, venue, yearsApart } = evidence;
  // An abstract is often followed by a paper of the same title, in the same journal.
  if ((a.form === "abstract") !== (b.form === "abstract")) {
    const { record, locator } = a.form === "abstract" ? b : a;
    const mayBePaper = (record.doi || record.pmid) && !pageCount(locator);
    if (yearsApart !== 0 || venue !== "same" || mayBePaper) return "uncertain";
  }
  const abstracts = compareAbstracts(a, b);
  if (abstracts === "different") return "uncertain";
  if (abstracts === "same" && (venue === "same" || !yearsApart)) return "likely";
  const inSameVenue = venue === "same" || (venue === "similar" && !yearsApart);
  if (isStrong(evidence)) return inSameVenue || !yearsApart ? "likely" : "uncertain";
  if (title === "shortened") return authors === "same" && inSameVenue && yearsApart === 0 ? "likely" : "uncertain";
  return venue === "same" && yearsApart === 0 ? "likely" : "uncertain";
}

/** Nothing pins the two to one place, so the title and authors must agree and nothing may contradict them. */
function judgeDescriptions(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { title, authors, venue, volume, issue, pages, yearsApart = 0, distinctive } = evidence;
  if (title === "renumbered" || a.title.notice !== b.title.notice || formsClash(a, b)) return "distinct";
  const clashes =
    [volume, issue, pages, venue].filter((field) => field === "different").length + Number(yearsApart > 1);
  if ([evidence.doi, evidence.accession, evidence.arxiv].includes("different")) {
    const isOtherwiseEqual = isStrong(evidence) && clashes === 0 && yearsApart === 0 && venue === "same";
    return isOtherwiseEqual && !isUpdatedInPlace(a) && a.form !== "registration" ? "doubtful" : "distinct";
  }
  if (clashes > 0) return judgeClash(evidence, clashes, a, b);
  if (yearsApart > 0 && (isUpdatedInPlace(a) || isUpdatedInPlace(b))) return "distinct";

  const inSameVolume = volume === "same";
  if (authors === "different") return titlesAgree(evidence) && distinctive && inSameVolume ? "doubtful" : "distinct";
  if (!titlesFit(evidence)) {
    const sharesPages = authors === "same" && inSameVolume && pages !== "unknown" && evidence.fillsPages;
    if (title !== "similar") return sharesPages ? "uncertain" : title === "unknown" ? "unproven" : "distinct";
    if (authors !== "same") return "unproven";
    if (sharesPages && pages === "overlapping") return "likely";
    return a.form !== "registration" && yearsApart === 0 && compareAbstracts(a, b) === "same" ? "likely" : "uncertain";
  }
  if (distinctive)
    return inSameVolume && (authors !== "unknown" || titlesAgree(evidence)) ? "likely" : judgeUnplaced(evidence, a, b);
  if (authors !== "same" || yearsApart > 0) return "unproven";
  const isPlaced = issue === "same" || (pages !== "unknown" && (evidence.lastPage === "same" || !isEarlyPage(a)));
  if ((inSameVolume && isPlaced) || compareAbstracts(a, b) === "same") return "likely";
  return venue === "same" && titlesAgree(evidence) ? "uncertain" : "unproven";
}

export function verdictOn(evidence: Evidence, a: Profile, b: Profile): Verdict {
  const { accession, doi, arxiv, title, authors } = evidence;
  if (accession === "same") {
    // Indexes that match records by machine sometimes attach another paper's PMID.
    const isMisattached =
      doi === "different" ? !titlesAgree(evidence) : title === "different" && authors === "different";
    return isMisattached ? "doubtful" : "certain";
  }
  if ((a.form === "preprint") !== (b.form === "preprint")) {
    // A preprint's record may carry the DOI of its published version.
    const { record } = a.form === "preprint" ? b : a;
    if (formsClash(a, b) || record.doi) return "distinct";
  }
  if (arxiv === "same" && a.form === "preprint" && b.form === "preprint") return "certain";
  return doi === "same" || isSamePlace(evidence, a, b)
    ? judgeColocated(evidence, a, b)
    : judgeDescriptions(evidence, a, b);
}
