import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyDescriptions } from "../../../test/support/descriptions.ts";
import { toRecord } from "../to-record.ts";
import { deduplicate } from "./deduplicate.ts";
import { findDuplicates } from "./find-duplicates.ts";
import { mergeRecords } from "./merge-records.ts";
import { overlapOf } from "./overlap.ts";

const TITLE = "Cherry juice for the prevention of gout flares in paediatric patients: a randomised trial";
const PAPER = {
  title: TITLE,
  authors: ["Müller, Anna", "Okafor, Chidi", "van der Berg, Jan"],
  year: 2019,
  venue: "Journal of Clinical Rheumatology",
  volume: "25",
  issue: "4",
  pages: "221-228",
};
const UNPLACED = { volume: null, issue: null, pages: null };
const ABSTRACT = { issue: "Suppl 1", pages: "S44" };
const LETTER = { pages: "301", doi: "10.1000/letters" };
const COCHRANE = { venue: "Cochrane Database Syst Rev", volume: null, pages: "CD001234" };
const TRIAL = { ...UNPLACED, venue: null, type: "trial-registration", authors: null };

/** What becomes of two records, each `PAPER` with some fields changed. */
function outcome(first, second) {
  const result = deduplicate([
    { ...PAPER, ...first, id: "a" },
    { ...PAPER, ...second, id: "b" },
  ]);
  if (result.groups.length > 0) return "merged";
  return result.uncertain.length > 0 ? "uncertain" : (result.links[0]?.relation ?? "apart");
}

const CASES = {
  merged: {
    "an abbreviated journal and pages": [{}, { venue: "J Clin Rheumatol", pages: "221-8" }],
    "an e-pub record of the year before": [{}, { ...UNPLACED, year: 2018, venue: "J Clin Rheumatol" }],
    "American spelling": [UNPLACED, { title: TITLE.replace("paed", "ped").replace("ised", "ized") }],
    "a dropped subtitle": [{ pages: null }, { title: TITLE.split(":")[0] }],
    "MEDLINE's brackets and Ovid's notes": [UNPLACED, { title: `[${TITLE}]. [Review] [12 refs] [German]` }],
    "a note of a later erratum": [UNPLACED, { title: `${TITLE}.[Erratum appears in J Clin Rheumatol. 2020;26(1):9]` }],
    "a retracted paper": [UNPLACED, { title: `RETRACTED: ${TITLE}` }],
    "markup and Greek letters": [
      { ...UNPLACED, title: "TNF-α and Ca<sup>2+</sup> in gout &amp; pseudogout" },
      { title: "TNF-alpha and Ca2+ in gout and pseudogout" },
    ],
    "names written otherwise": [UNPLACED, { authors: ["Mueller A", "C. Okafor", "Berg, J. V. D."] }],
    "names run together": [UNPLACED, { authors: "Muller A.Okafor C.van der Berg J." }],
    "a title that ends like a reply": [
      { ...UNPLACED, title: `${TITLE} of dose-response` },
      { title: `${TITLE} of dose response` },
    ],
    "a group author": [{}, { authors: ["Cherry Trial Investigators"] }],
    "a translation on the same pages": [{}, { title: "Kirschsaft zur Vorbeugung von Gichtanfällen bei Kindern" }],
    "a Chinese title with other punctuation": [
      { ...UNPLACED, title: "樱桃汁预防痛风发作：随机对照试验", authors: ["王伟", "李娜"], venue: "中华风湿病学杂志" },
      { title: "樱桃汁预防痛风发作:随机对照试验。", authors: "王伟，李娜", venue: "中华风湿病学杂志" },
    ],
    "a Chinese title and its English one under one DOI": [
      { doi: "10.1000/x" },
      { title: "樱桃汁预防痛风发作", authors: ["王伟"], venue: "中华风湿病学杂志", doi: "10.1000/X" },
    ],
    "an article number and printed pages": [{}, { pages: "e1004" }],
    "pages that a spreadsheet made a date": [{}, { pages: "01-Oct" }],
    "a publisher's and an archive's DOI": [{ doi: "10.1000/x" }, { doi: "10.2307/1" }],
    "a DOI alone": [{ doi: "10.1000/x" }, { ...UNPLACED, title: null, authors: null, venue: null, doi: "10.1000/x" }],
    "one abstract from two databases": [ABSTRACT, { volume: "25 (Supplement 1)", issue: null, pages: "S44-S45" }],
    "two versions of a preprint": [
      { ...UNPLACED, venue: null, arxivId: "1901.00001v1" },
      { ...UNPLACED, venue: "arXiv", arxivId: "1901.00001v2", title: "Cherries and gout" },
    ],
    "one trial from two registries' exports": [
      { ...TRIAL, url: "https://clinicaltrials.gov/study/NCT01234567" },
      { ...TRIAL, title: "CHERRY", venue: "https://clinicaltrials.gov/show/NCT01234567" },
    ],
  },
  apart: {
    "Part I and Part II": [{ ...UNPLACED, title: `${TITLE}. Part I` }, { title: `${TITLE}. Part II` }],
    "parts in brackets": [{ ...UNPLACED, title: `${TITLE} [Part 1]` }, { title: `${TITLE} [Part 2]` }],
    "Chinese parts": [
      { ...UNPLACED, title: "痛风的饮食治疗与预防研究进展（一）" },
      { title: "痛风的饮食治疗与预防研究进展（二）" },
    ],
    "type 1 and type 2": [
      { ...UNPLACED, title: `${TITLE} in type 1 diabetes` },
      { title: `${TITLE} in type 2 diabetes` },
    ],
    "hepatitis A and B": [{ ...UNPLACED, title: `Hepatitis A and ${TITLE}` }, { title: `Hepatitis B and ${TITLE}` }],
    "a letter and its reply": [LETTER, { ...LETTER, title: `${TITLE} - Reply`, authors: ["Smith, J."] }],
    "two abstracts under a supplement's DOI": [
      { ...ABSTRACT, doi: "10.1000/supplement" },
      { ...ABSTRACT, doi: "10.1000/supplement", title: "Urate levels after bariatric surgery" },
    ],
    "editorials of two issues": [
      { title: "Editorial", pages: "5-9" },
      { title: "Editorial", pages: "5-9", issue: "3" },
    ],
    "two papers paged from 1": [{ pages: "1-10" }, { pages: "1-10", title: "Urate after surgery", volume: null }],
    "a guideline printed in two journals": [{}, { venue: "Arthritis Care", volume: "71", pages: "44-59" }],
    "a Cochrane review and its update": [COCHRANE, { ...COCHRANE, year: 2020 }],
    "versions under their own DOIs": [
      { ...COCHRANE, doi: "10.1002/14651858.CD001234" },
      { ...COCHRANE, doi: "10.1002/14651858.CD001234.pub2" },
    ],
    "a trial's registration and its report": [{}, TRIAL],
    "two trials of one title": [
      { ...TRIAL, url: "https://clinicaltrials.gov/study/NCT01234567" },
      { ...TRIAL, url: "https://clinicaltrials.gov/study/NCT07654321" },
    ],
    "a thesis and its paper": [{}, { ...UNPLACED, venue: null, type: "thesis" }],
    "records with nothing to go on": [
      { ...UNPLACED, title: "[Not Available]", authors: null },
      { ...UNPLACED, title: "[Not Available]", authors: null },
    ],
  },
  uncertain: {
    "abstracts on one page that differ by a word": [
      ABSTRACT,
      { ...ABSTRACT, title: TITLE.replace("paediatric", "adult") },
    ],
    "a trial and its protocol": [{ ...UNPLACED, title: `${TITLE}: study protocol` }, {}],
    "typical and atypical": [{ ...UNPLACED, title: `Typical ${TITLE}` }, { title: `Atypical ${TITLE}` }],
    "the same words in another order": [
      { ...UNPLACED, title: "The effect of sleep on pain in adults with gout" },
      { title: "The effect of pain on sleep in adults with gout" },
    ],
    "two letters of one title and DOI": [LETTER, { ...LETTER, authors: ["Smith, J."] }],
    "an abstract and a later paper not yet in an issue": [ABSTRACT, { ...UNPLACED, year: 2020 }],
    "a PMID on another paper": [
      { pmid: "1", doi: "10.1000/x" },
      { pmid: "1", doi: "10.1000/y", title: `Long-term ${TITLE}` },
    ],
  },
  erratum: {
    "named first": [{}, { title: `Correction to: ${TITLE}`, pages: "400", issue: "6" }],
    "as Web of Science marks it": [{}, { ...UNPLACED, title: `${TITLE} (vol 25, pg 221, 2019)` }],
    "under its paper's DOI": [{ doi: "10.1000/x" }, { title: `Erratum: ${TITLE}`, pages: "400", doi: "10.1000/x" }],
  },
  retraction: { "the notice": [{}, { ...UNPLACED, title: `Retraction Note: ${TITLE}` }] },
  "conference-abstract": {
    "in the same volume": [{}, ABSTRACT],
    "by its type alone": [{}, { ...UNPLACED, type: "conference-abstract" }],
  },
  preprint: {
    "by its DOI": [{}, { ...UNPLACED, venue: null, doi: "10.1101/2019.01.01.123456" }],
    "that carries the paper's DOI": [{ doi: "10.1000/x" }, { ...UNPLACED, type: "preprint", doi: "10.1000/x" }],
  },
};

describe.each(Object.entries(CASES))("%s", (expected, cases) => {
  test.each(Object.entries(cases))("%s", (_name, [first, second]) => {
    expect([outcome(first, second), outcome(second, first)]).toEqual([expected, expected]);
  });
});

test("a bare record that fits two publications joins neither, and does not join them", () => {
  const { groups, uncertain } = deduplicate([
    { ...PAPER, id: "one" },
    { ...PAPER, id: "other", venue: "Arthritis Care", volume: "71", pages: "44-59" },
    { ...PAPER, ...UNPLACED, id: "bare", venue: null },
  ]);
  expect(groups).toEqual([]);
  expect(uncertain).toEqual([
    ["bare", "one"],
    ["bare", "other"],
  ]);
});

test("among thousands of editorials, each copy finds its own", () => {
  const editorials = Array.from({ length: 1500 }, (_, n) => ({
    ...PAPER,
    title: "Editorial",
    year: 1900 + Math.floor(n / 12),
    volume: String(20 + Math.floor(n / 12)),
    issue: String(1 + (n % 12)),
    pages: "3-4",
  }));
  const { groups } = deduplicate(
    ["a", "b"].flatMap((copy) => editorials.map((each, n) => ({ ...each, id: `${n}${copy}` }))),
  );
  expect(groups).toEqual(editorials.map((_, n) => [`${n}a`, `${n}b`]).sort((a, b) => (a[0] < b[0] ? -1 : 1)));
});

test("merging two works that contradict each other brings all their records along", () => {
  const records = ["a1", "a2", "b1", "b2"].map((id) =>
    toRecord({ ...PAPER, id, doi: `10.1000/${id[0]}`, ...(id[0] === "b" && ABSTRACT) }),
  );
  const { groups } = findDuplicates(records, [{ pair: ["a1", "b1"], same: true }]);
  expect(groups.map(({ ids }) => ids)).toEqual([["a1", "a2", "b1", "b2"]]);
});

test("a merge says why", () => {
  const { reasons } = deduplicate([PAPER, { ...PAPER, ...UNPLACED, year: 2018 }]);
  expect(reasons).toEqual([["Same title, authors and venue; different year"]]);
});

test("a repeated id is refused, but exact copies without ids are duplicates", () => {
  expect(() => deduplicate([{ id: "x" }, { id: "x" }])).toThrow('Two records have the id "x"');
  expect(deduplicate([PAPER, PAPER]).groups).toHaveLength(1);
});

test("a merged record has the best of each field, and keeps a retraction", () => {
  const merged = mergeRecords([
    toRecord({
      ...PAPER,
      id: "print",
      title: TITLE.toUpperCase(),
      authors: ["Muller A"],
      venue: "J Clin Rheumatol",
      retracted: false,
    }),
    toRecord({ ...PAPER, ...UNPLACED, id: "epub", year: 2018, date: "2018-12", abstract: "Whole.", retracted: true }),
  ]);
  expect(merged).toEqual({ ...PAPER, id: "print", abstract: "Whole.", retracted: true });
});

describe("laws", () => {
  const withShuffled = anyDescriptions.chain((records) =>
    fc.tuple(fc.constant(records), fc.shuffledSubarray(records, { minLength: records.length })),
  );

  test("order changes nothing", async () => {
    await fc.assert(
      fc.property(withShuffled, ([records, shuffled]) => {
        expect(findDuplicates(shuffled)).toEqual(findDuplicates(records));
        expect(mergeRecords(shuffled)).toEqual(mergeRecords(records));
      }),
    );
  });

  test("decisions hold, whatever else is merged", async () => {
    await fc.assert(
      fc.property(anyDescriptions, fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 8 }), (records, picks) => {
        // Decided by a rule of their own, so that they contradict the matcher but not each other.
        const decisions = picks
          .map((pick) => pick.map((n) => n % records.length))
          .map(([a, b]) => ({ pair: [records[a].id, records[b].id], same: a % 3 === b % 3 }));
        const { groups, uncertain } = findDuplicates(records, decisions);
        const workOf = (id) => groups.find(({ ids }) => ids.includes(id))?.ids[0] ?? id;
        for (const { pair, same } of decisions) {
          expect(workOf(pair[0]) === workOf(pair[1])).toBe(same);
          expect(uncertain.map((each) => each.pair.map(workOf).sort())).not.toContainEqual(pair.map(workOf).sort());
        }
      }),
    );
  });

  test("the books balance", async () => {
    await fc.assert(
      fc.property(anyDescriptions, (records) => {
        const groups = findDuplicates(records).groups.map(({ ids }) => ids);
        const alone = records.filter(({ id }) => !groups.flat().includes(id)).map(({ id }) => [id]);
        const books = overlapOf([...groups, ...alone].map((ids) => ids.map((id) => id.at(-1))));
        expect(books.identified).toBe(records.length);
        expect(books.duplicates).toBe(groups.flat().length - groups.length);
        expect(books.sources.reduce((sum, source) => sum + source.records, 0)).toBe(records.length);
      }),
    );
  });

  test("no text in any field makes it throw", async () => {
    const text = fc.oneof(
      fc.string({ unit: "grapheme" }),
      fc.constantFrom("[", "()", "-", "__proto__", "Erratum", "0"),
    );
    const record = fc.record({
      title: text,
      authors: text,
      venue: text,
      volume: text,
      pages: text,
      doi: fc.constant("10.1000/x"),
    });
    await fc.assert(
      fc.property(fc.array(record), (records) => deduplicate(records).groups.flat().length <= records.length),
    );
  });
});
