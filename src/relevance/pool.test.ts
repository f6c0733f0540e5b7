import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyRecords } from "../../test/support/arbitraries.ts";
import { matchingRecords } from "../query/evaluate.ts";
import { filterRecords } from "../query/filter-records.ts";
import { nodesOf } from "../query/tree.ts";
import { createPool } from "./pool.ts";
import { seededRandom } from "./shuffle.ts";

const SUBJECTS = [
  "gout urate allopurinol flares febuxostat tophi colchicine joints",
  "asthma inhaler wheeze airway budesonide spirometry eosinophils lungs",
  "compiler parser bytecode register optimiser syntax linker runtime",
  "glacier moraine meltwater snowfall icecap crevasse permafrost arctic",
  "wheat harvest fertiliser irrigation tillage barley drought soil",
].map((words) => words.split(" "));
const COMMON = "study results analysis effects method data change model outcome group".split(" ");

/** Every fifth record is about gout, and so relevant. The year is unrelated to the subject. */
function papers(count: number) {
  const random = seededRandom();
  const text = (words: string[], length: number) =>
    Array.from({ length }, () => words[Math.floor(random() * words.length)]).join(" ");
  return Array.from({ length: count }, (_, index) => {
    const subject = SUBJECTS[index % 5];
    const abstract = text([...subject, ...COMMON], 25);
    return { id: `p${index}`, title: text(subject, 3), abstract, year: index % 2 ? 2020 : 2010 };
  });
}
const numberOf = (id: string) => Number(id.slice(1));
const isRelevant = (id: string) => numberOf(id) % 5 === 0;
const records = papers(400);
const KNOWN = ["p0", "p10", "p20", "p30", "p40"];
const poolOf = (more = {}) =>
  createPool({ question: "Which drugs prevent gout flares?", records, known: KNOWN, ...more });

function judged(pool, rounds = 5) {
  for (let round = 0; round < rounds; round++) for (const id of pool.nextToJudge(10)) pool.judge(id, isRelevant(id));
  return pool;
}

describe("ranking", () => {
  test("known papers alone bring their like to the top", () => {
    expect(poolOf({ question: "" }).ranked(75).filter(isRelevant)).toHaveLength(75);
  });

  test("the question alone does too", () => {
    expect(poolOf({ known: [] }).ranked(80).filter(isRelevant)).toHaveLength(80);
  });

  test("a changed judgement counts as if it had always been so", () => {
    const [changed, direct] = [poolOf({ known: [], question: "" }), poolOf({ known: [], question: "" })];
    changed.judge("p1", true);
    expect(numberOf(changed.ranked(1)[0]) % 5).toBe(1);
    for (const pool of [changed, direct]) {
      pool.judge("p1", false);
      pool.judge("p2", true);
    }
    expect(numberOf(changed.ranked(1)[0]) % 5).toBe(2);
    expect(changed.ranked()).toEqual(direct.ranked());
  });

  test("the answers do not depend on when the pool was asked", () => {
    const [asked, left] = [poolOf(), poolOf()];
    for (let count = 0; count < 105; count++) {
      const [id] = asked.ranked(1);
      for (const pool of [asked, left]) pool.judge(id, isRelevant(id));
    }
    expect(left.ranked()).toEqual(asked.ranked());
    expect(left.suggestNarrowing()).toEqual(asked.suggestNarrowing());
  });

  test("a record with no words to go by is not buried among the irrelevant", () => {
    const ranked = poolOf({ records: [...records, { id: "bare", title: "Erratum" }] }).ranked();
    expect(ranked.indexOf("bare")).toBe(75);
  });

  test("a shared heading counts for more than a shared word that is as rare", () => {
    const marked = [
      { id: "known", title: "Podagra", mesh: ["Uricosurics"] },
      { id: "word", title: "Podagra" },
      { id: "heading", mesh: ["Uricosurics"] },
    ];
    const pool = createPool({ question: "", records: [...marked, ...records], known: ["known"] });
    expect(pool.ranked(2)).toEqual(["heading", "word"]);
  });

  test("Chinese is ranked by pairs of characters", () => {
    const titles = ["手机成瘾与睡眠", "痛风患者的尿酸控制", "青少年手机使用", "别嘌醇治疗痛风", "小麦产量"];
    const pool = createPool({ question: "痛风如何治疗", records: titles.map((title, id) => ({ id, title })) });
    expect(pool.ranked(2)).toEqual(["3", "1"]);
    expect(pool.explain("3").terms).toContain("治疗");
  });

  test("records to judge come from the top until some are relevant, then from further down too", () => {
    const [cold, warm] = [poolOf({ known: [] }), poolOf()];
    expect(cold.nextToJudge(10)).toEqual(cold.ranked(10));
    expect(new Set(warm.nextToJudge(10).map(isRelevant))).toEqual(new Set([true, false]));
  });
});

describe("narrowing", () => {
  test("the recommended clause cuts the other subjects, and its lower bound is of use", () => {
    const [{ clause, cut, recall }] = judged(poolOf()).suggestNarrowing();
    expect(filterRecords(clause, records).filter(isRelevant)).toHaveLength(80);
    expect(cut).toBeGreaterThan(0.5);
    expect(recall.low).toBeGreaterThan(0.5);
  });

  test("a pool of bare titles is narrowed too", () => {
    const titles = records.map(({ id, title }) => ({ id, title }));
    const [{ clause, cut }] = poolOf({ records: titles }).suggestNarrowing();
    expect(cut).toBeGreaterThan(0.5);
    expect(filterRecords(clause, titles).filter(isRelevant).length).toBeGreaterThan(70);
  });

  test("a word of mere prose is never a term, however well it tells records apart", () => {
    const prose = (id: string) => (numberOf(id) < 30 ? "Resulting" : "Results");
    const marked = records.map((each) =>
      isRelevant(each.id) ? { ...each, title: `${prose(each.id)}: ${each.title}` } : each,
    );
    const clauses = poolOf({ records: marked }).suggestNarrowing();
    expect(clauses).not.toEqual([]);
    for (const { query } of clauses) expect(nodesOf(query).filter(({ text }) => /^result\S*$/.test(text))).toEqual([]);
  });

  test("once all is judged, a clause's recall is certain for a whole result and unknown for a sampled one", () => {
    const recommended = (resultSize: number) => judged(poolOf({ resultSize }), 40).suggestNarrowing()[0];
    expect(recommended(400)).toMatchObject({ cut: expect.closeTo(0.8), recall: { estimate: 1, low: 1, high: 1 } });
    expect(recommended(4000)).toMatchObject({ cut: expect.closeTo(0.8), recall: null });
  });

  test("an odd relevant paper is kept", () => {
    const odd = { id: "odd", title: "Podagra revisited" };
    const suggestions = poolOf({ records: [...records, odd], known: [...KNOWN, "odd"] }).suggestNarrowing();
    expect(suggestions).not.toEqual([]);
    for (const { clause } of suggestions) expect(filterRecords(clause, [odd])).toEqual(["odd"]);
  });

  test("nothing is suggested when 40 terms cannot keep every relevant paper", () => {
    const odd = Array.from({ length: 45 }, (_, index) => ({ id: `odd${index}`, title: `gene${index}` }));
    const pool = poolOf({ records: [...records, ...odd], known: [...KNOWN, ...odd.map(({ id }) => id)] });
    expect(pool.suggestNarrowing()).toEqual([]);
  });

  test("with under three relevant papers, recall and confidence are unknown", () => {
    const pool = poolOf({ known: KNOWN.slice(0, 2) });
    expect(pool.estimateRecall(() => true)).toBeNull();
    expect(pool.suggestNarrowing()[0].recall).toBeNull();
    expect(pool.explain("p5").confidence).toBe("unknown");
  });
});

describe("the recall of any edit", () => {
  const pool = judged(poolOf());

  test("keeping all is 1, and keeping none is 0", () => {
    expect(pool.estimateRecall(() => true)).toEqual({ estimate: 1, low: 1, high: 1 });
    expect(pool.estimateRecall(() => false)).toEqual({ estimate: 0, low: 0, high: 0 });
  });

  test("a date limit that happens to keep every known paper still loses half", () => {
    const { low, high } = pool.estimateRecall((id) => numberOf(id) % 2 === 0);
    expect(low).toBeLessThan(35 / 75);
    expect(high).toBeGreaterThan(35 / 75);
    expect(high).toBeLessThan(0.75);
  });

  test("judgements narrow the interval", () => {
    const width = ({ low, high }) => high - low;
    const keeps = (id: string) => numberOf(id) % 2 === 0;
    expect(width(pool.estimateRecall(keeps))).toBeLessThan(width(poolOf().estimateRecall(keeps)));
  });

  test("losing the known papers lowers the estimate", () => {
    const keepsHalf = (parity: number) => poolOf().estimateRecall((id) => numberOf(id) % 2 === parity).estimate;
    expect(keepsHalf(1)).toBeLessThan(keepsHalf(0) - 0.05);
  });

  test("in a sample, the papers that were found count only as themselves", () => {
    const sampled = judged(poolOf({ resultSize: 40_000 }));
    const unjudged = new Set(sampled.ranked());
    expect(pool.estimateRecall((id) => !unjudged.has(id)).estimate).toBeGreaterThan(0.1);
    expect(sampled.estimateRecall((id) => !unjudged.has(id)).high).toBeLessThan(0.01);
  });
});

test("an explanation gives the record's own words and the nearest relevant paper", () => {
  const twin = { ...records[10], id: "twin" };
  const pool = judged(poolOf({ records: [...records, twin] }), 0);
  const { terms, nearest } = pool.explain("twin");
  expect(nearest).toEqual({ id: "p10", similarity: expect.closeTo(1) });
  expect(`${twin.title} ${twin.abstract}`.split(" ")).toEqual(expect.arrayContaining(terms));
  expect(SUBJECTS[0]).toContain(terms[0]);
  expect(pool.explain(pool.ranked().at(-1)).confidence).toBe("unlikely");
  const taught = judged(poolOf());
  expect(taught.explain(taught.ranked(1)[0]).confidence).toBe("likely");
});

test("wrong ids and judgements are refused, and absent known papers are named", () => {
  const pool = poolOf({ known: ["p0", "elsewhere"] });
  expect(pool.missingKnown).toEqual(["elsewhere"]);
  expect(() => pool.judge("elsewhere", true)).toThrow(/no record with the id "elsewhere"/);
  expect(() => pool.judge("p1", "no")).toThrow(/true or false/);
});

test("on any pool, however small, nothing is lost and each clause does what it says", async () => {
  const anyMarks = fc.array(fc.constantFrom("known", true, false, ...Array(9).fill(null)), { size: "large" });
  let clauses = 0;
  await fc.assert(
    fc.property(anyRecords({ minLength: 0, maxLength: 60 }), anyMarks, (records, marks) => {
      const marked = (...wanted) => records.filter((_, at) => wanted.includes(marks[at] ?? null)).map(({ id }) => id);
      const pool = createPool({ question: "cats 手机", records, known: marked("known") });
      for (const relevant of [true, false]) for (const id of marked(relevant)) pool.judge(id, relevant);
      expect(pool.ranked().sort()).toEqual(marked(null).sort());
      const next = pool.nextToJudge(7);
      expect(new Set(next).size).toBe(Math.min(7, marked(null).length));
      expect(marked(null)).toEqual(expect.arrayContaining(next));
      for (const { id } of records) expect(pool.explain(id).nearest?.similarity ?? 1).toBeGreaterThan(0);
      for (const { clause, query, cut, recall } of pool.suggestNarrowing()) {
        clauses++;
        const kept = filterRecords(clause, records);
        expect(kept).toEqual(matchingRecords(query, records).map(({ id }) => id));
        expect(kept).toEqual(expect.arrayContaining(marked("known", true)));
        expect(cut).toBeCloseTo(1 - kept.length / records.length);
        expect(nodesOf(query).filter(({ kind }) => kind === "term").length).toBeLessThanOrEqual(40);
        const bounds = recall ? [0, recall.low, recall.estimate, recall.high, 1] : [];
        expect(bounds.toSorted((a, b) => a - b)).toEqual(bounds);
        expect(bounds).not.toContain(Number.NaN);
      }
    }),
  );
  expect(clauses).toBeGreaterThan(20);
});
