import * as fc from "fast-check";
import { DEFAULT_FIELDS, FIELDS, VOCABULARIES } from "../../src/query/tree.ts";
import { toRecord } from "../../src/works/to-record.ts";

// Few words, many of them alike, so that random queries find some random records and miss others.
const WORDS = ["cat", "cats", "cart", "care", "dog", "colour", "color", "woman", "women", "of", "19", "naïve", "β"];
const CHARACTERS = ["手", "机", "成", "瘾"];
const PATTERNS = ["ca*", "cat*", "colo$r", "wom?n", "ca?", "c*t", "*at", "*o*", "ca$t$", "d?g*", "NAIVE", "1*", "*"];
const GAPS = [" ", " ", " ", " ", "-", ", ", ". ", "", "，", "\n", " – ", "_", "'"];
const HEADINGS = ["Gout", "Cats", "Health Care", "Care, Health", "手机"];
const SUBHEADINGS = ["drug therapy", "prevention & control", "diagnosis"];
const DATES = ["2019", "2020", "2020-03", "2020-03-15", "2020-03-31", "2020-11", "2021-01-01", "2022"];
const LIMIT_VALUES = {
  language: ["english", "chinese", "french"],
  type: ["article", "preprint", "Randomized Controlled Trial"],
  subheading: SUBHEADINGS,
  doi: ["10.5555/a", "10.5555/b(1)"],
  pmid: ["11", "12"],
  site: ["example.org", "news.example.org", "ample.org"],
  subset: ["medline"],
  platform: ["humans"],
};

const oneOf = (values) => fc.constantFrom(...values);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 4 });
const few = (arbitrary, maxLength = 3) => fc.array(arbitrary, { maxLength });
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const anyWord = weighted([6, oneOf(WORDS)], [3, oneOf(CHARACTERS)], [1, oneOf(["Cat", "DOG", "ｃａｔ", "Naive"])]);
const anyText = (maxLength) =>
  fc
    .array(fc.tuple(anyWord, oneOf(GAPS)), { minLength: 1, maxLength, size: "max" })
    .map((parts) => parts.flat().join(""));

const anyStoredHeading = fc
  .tuple(oneOf(["", "*"]), oneOf(HEADINGS), fc.subarray(SUBHEADINGS, { maxLength: 2 }))
  .map(([star, name, subheadings]) => [star + name, ...subheadings].join("/"));

const anyRecordFields = fc.record({
  title: maybe(anyText(6)),
  abstract: maybe(anyText(25)),
  keywords: few(anyText(3)),
  authors: few(anyText(2)),
  affiliations: few(anyText(3), 2),
  mesh: few(anyStoredHeading),
  venue: maybe(oneOf(["Cat Care", "Dog", "Women of Colour", "手机"])),
  date: maybe(oneOf(DATES)),
  language: maybe(oneOf(["english", "chinese", "english; french"])),
  type: maybe(oneOf(["article", "preprint"])),
  publicationTypes: fc.subarray(["Randomized Controlled Trial", "Review"]),
  doi: maybe(oneOf(LIMIT_VALUES.doi)),
  pmid: maybe(oneOf(LIMIT_VALUES.pmid)),
  url: maybe(oneOf(["https://example.org/a", "https://news.example.org/b", "not a link"])),
});

/** Clean records in English and Chinese, with the ids r0, r1 and so on. */
export const anyRecords = ({ minLength = 1, maxLength = 30 } = {}) =>
  fc
    .array(anyRecordFields, { minLength, maxLength, size: "max" })
    .map((records) => records.map((fields, index) => toRecord({ ...fields, id: `r${index}` })));

const anyPattern = weighted([3, oneOf(WORDS)], [2, oneOf(PATTERNS)], [2, oneOf(CHARACTERS)]);

const anyTerm = fc.record({
  kind: fc.constant("term"),
  text: weighted(
    [6, anyPattern],
    [3, fc.array(anyPattern, { minLength: 2, maxLength: 3 }).map((words) => words.join(" "))],
    [1, oneOf(["手机", "成瘾", "手机成瘾", "机，成", "cat-dog"])],
  ),
  fields: weighted(
    [4, fc.constant(DEFAULT_FIELDS)],
    [1, fc.constant(["all"])],
    [3, fc.subarray(FIELDS.slice(0, -1), { minLength: 1, maxLength: 3 })],
  ),
});

const anyHeading = fc.record({
  kind: fc.constant("heading"),
  vocabulary: oneOf(VOCABULARIES),
  name: oneOf(HEADINGS),
  explode: fc.boolean(),
  major: fc.boolean(),
  subheadings: fc.subarray(SUBHEADINGS, { maxLength: 2 }),
});

const anyDateRange = fc
  .tuple(oneOf(["published", "entered"]), oneOf(DATES), oneOf(DATES), oneOf(["from", "to", "both"]))
  .map(([basis, a, b, bounds]) => {
    const [from, to] = [a, b].sort();
    return { kind: "date", basis, ...(bounds !== "to" && { from }), ...(bounds !== "from" && { to }) };
  });

const anyLimit = oneOf(
  Object.entries(LIMIT_VALUES).flatMap(([name, values]) => values.map((value) => ({ kind: "limit", name, value }))),
);

const groupOf = (kind, operand) =>
  fc.record({ kind: fc.constant(kind), operands: fc.array(operand, { minLength: 2, maxLength: 3 }) });

/** Proximity, ordered or not, over terms, OR groups and (to `depth`) other proximities. */
export function anyNear(depth = 2) {
  const inner = depth > 1 ? weighted([4, anyTerm], [1, anyNear(depth - 1)]) : anyTerm;
  const operand = weighted([2, inner], [1, groupOf("or", inner)]);
  const distance = oneOf([0, 1, 2, 3, 5, 40]);
  return fc.record({ kind: fc.constant("near"), left: operand, right: operand, distance, ordered: fc.boolean() });
}

/** A query with every kind of node but line references, with Boolean operators nested to `depth`. */
export function anyQuery(depth = 3) {
  const leaf = weighted([6, anyTerm], [3, anyNear()], [1, anyHeading], [1, anyDateRange], [1, anyLimit]);
  if (depth === 0) return leaf;
  const operand = anyQuery(depth - 1);
  const not = fc.record({ kind: fc.constant("not"), include: operand, exclude: operand });
  return weighted([4, leaf], [1, groupOf("and", operand)], [1, groupOf("or", operand)], [1, not]);
}
