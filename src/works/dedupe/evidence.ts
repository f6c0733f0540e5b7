import { type AuthorLikeness, compareAuthors } from "./authors.ts";
import { type Agreement, agreement, comparePages, type Locator, pageCount } from "./locators.ts";
import type { Profile } from "./profile.ts";
import { compareTitles, isDistinctive, type TitleLikeness } from "./titles.ts";
import { compareVenues, type VenueLikeness } from "./venues.ts";
import { isLatin, wordsOf } from "./words.ts";

/** How two records compare, field by field. A field that either lacks is `unknown`, which is never agreement. */
export interface Evidence {
  /** PMID, PMCID or trial number: each names exactly one item, which a DOI does not. */
  accession: Agreement;
  doi: Agreement;
  arxiv: Agreement;
  title: TitleLikeness;
  distinctive: boolean;
  authors: AuthorLikeness;
  yearsApart: number | undefined;
  venue: VenueLikeness;
  volume: Agreement;
  issue: Agreement;
  pages: Agreement | "overlapping";
  lastPage: Agreement;
  /** Both run over three pages or more, so no other item starts on the same page. */
  fillsPages: boolean;
}

export function compareDois(a: string | undefined, b: string | undefined): Agreement {
  if (!a || !b || a === b) return agreement(a, b);
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  // Exports cut DOIs short at punctuation and lose brackets, but a suffix such as ".pub2" names another version.
  if (long.startsWith(short) && /^[-<(;](?!v\d)/.test(long.slice(short.length))) return "unknown";
  return short.replace(/[^\w.]/g, "") === long.replace(/[^\w.]/g, "") ? "unknown" : "different";
}

/** No journal reaches volume 50 in the year of its first, so the small number is that of a supplement or an issue. */
function compareVolumes(a: number | undefined, b: number | undefined, inOneYear: boolean): Agreement {
  const [low, high] = [Math.min(a ?? 0, b ?? 0), Math.max(a ?? 0, b ?? 0)];
  return inOneYear && low < 10 && high > low + 12 ? "unknown" : agreement(a, b);
}

function compareIssues(a: Locator, b: Locator): Agreement {
  if (agreement(a.supplement, b.supplement) === "different") return "different";
  // Embase gives an article's number as its issue, and no volume has more issues than a year has weeks.
  const isNumber = ({ issue = 0 }: Locator, other: Locator) =>
    (issue > 24 && issue === other.firstPage) || (issue > 99 && (other.issue ?? 0) <= 53);
  return isNumber(a, b) || isNumber(b, a) ? "unknown" : agreement(a.issue, b.issue);
}

export function gatherEvidence(a: Profile, b: Profile): Evidence {
  const [one, other] = [a.record, b.record];
  const accessions = [
    agreement(one.pmid, other.pmid),
    agreement(one.pmcid, other.pmcid),
    agreement(a.trialNumber, b.trialNumber),
  ];
  const venue = one.issn && one.issn === other.issn ? "same" : compareVenues(a.venue, b.venue);
  const yearsApart = one.year && other.year ? Math.abs(one.year - other.year) : undefined;
  return {
    accession: accessions.find((result) => result !== "unknown") ?? "unknown",
    doi: compareDois(one.doi, other.doi),
    arxiv: agreement(one.arxivId, other.arxivId),
    title: compareTitles(a.title, b.title),
    distinctive: isDistinctive(a.title) && isDistinctive(b.title),
    authors: compareAuthors(a.authors, b.authors),
    yearsApart,
    venue,
    volume: compareVolumes(a.locator.volume, b.locator.volume, venue === "same" && yearsApart === 0),
    issue: compareIssues(a.locator, b.locator),
    pages: comparePages(a.locator, b.locator),
    lastPage: agreement(a.locator.lastPage, b.locator.lastPage),
    fillsPages: (pageCount(a.locator) ?? 0) > 2 && (pageCount(b.locator) ?? 0) > 2,
  };
}

/** Compares pairs of neighbouring words, which survive a cut, a copyright line or added headings. */
export function compareAbstracts(a: Profile, b: Profile): Agreement {
  const [one, other] = [a.record.abstract?.slice(0, 1500) ?? "", b.record.abstract?.slice(0, 1500) ?? ""];
  if (one.length < 200 || other.length < 200 || isLatin(one) !== isLatin(other)) return "unknown";
  if (one === other) return "same";
  const pairsOf = (text: string) => new Set(wordsOf(text).map((word, index, words) => word + words[index + 1]));
  const [pairsA, pairsB] = [pairsOf(one), pairsOf(other)];
  const share = pairsA.intersection(pairsB).size / Math.min(pairsA.size, pairsB.size);
  if (share > 0.9) return "same";
  return share < 0.3 ? "different" : "unknown";
}

/** The fields that agree, as a reader would name them. */
export function agreeingFields(evidence: Evidence, a: Profile): string[] {
  const { accession, doi, arxiv, title, authors, yearsApart, venue, volume, issue, pages } = evidence;
  const fields = {
    [a.trialNumber ? "trial number" : "PubMed id"]: accession === "same",
    DOI: doi === "same",
    "arXiv id": arxiv === "same",
    title: title === "equal",
    "title but for spelling": title === "respelt",
    "main title": title === "shortened",
    authors: authors === "same",
    year: yearsApart === 0,
    venue: venue === "same",
    volume: volume === "same",
    issue: issue === "same",
    pages: pages === "same",
  };
  return Object.keys(fields).filter((name) => fields[name]);
}

export function differingFields(evidence: Evidence): string[] {
  const { accession, doi, title, authors, yearsApart, venue, volume, issue, pages } = evidence;
  const fields: Record<string, boolean> = {
    ids: accession === "different",
    DOI: doi === "different",
    title: title === "different" || title === "similar" || title === "renumbered",
    authors: authors === "different" || authors === "overlapping",
    year: Boolean(yearsApart),
    venue: venue === "different" || venue === "similar",
    volume: volume === "different",
    issue: issue === "different",
    pages: pages === "different" || pages === "overlapping",
  };
  return Object.keys(fields).filter((name) => fields[name]);
}
