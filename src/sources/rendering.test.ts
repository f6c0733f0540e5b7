import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyQuery } from "../../test/support/arbitraries.ts";
import { hasErrors } from "../base/diagnostic.ts";
import { parseQuery } from "../query/read.ts";
import { allOf, term } from "../query/tree.ts";
import { REMOTE_SOURCE_IDS } from "./ids.ts";
import { openRemoteSources } from "./registry.ts";

const sources = openRemoteSources({ home: undefined, settings: {} });
const render = (id, query) => sources.get(id).render(typeof query === "string" ? parseQuery(query) : query);

const QUERY = 'title:((gout OR "uric acid") NOT mice) AND year:2020..2021';

test.each([
  ["pubmed", '((gout[ti] OR "uric acid"[ti]) NOT mice[ti]) AND ("2020"[dp] : "2021"[dp])'],
  ["europepmc", 'TITLE:(("gout" OR "uric acid") NOT "mice") AND FIRST_PDATE:[2020-01-01 TO 2021-12-31]'],
  [
    "openalex",
    'works where title has (("gout" or "uric acid") and not "mice") and (date >= (2020-01-01) and date <= (2021-12-31))',
  ],
  ["arxiv", '((ti:"gout" OR ti:"uric acid") ANDNOT ti:"mice") AND submittedDate:[202001010000 TO 202112312359]'],
  ["semanticscholar", '"gout" | "uric acid" & publicationDateOrYear=2020-01-01:2021-12-31'],
  ["crossref", "gout uric acid & from-pub-date:2020-01-01 & until-pub-date:2021-12-31"],
  ["gdelt", '(gout OR "uric acid") & startdatetime=20191231235959 & enddatetime=20220101000000'],
])("%s is sent %s", (id, expected) => {
  const { text, filters } = render(id, QUERY);
  expect([text, ...filters].join(" & ")).toBe(expected);
});

test.each([
  ["pubmed", "doctor* NEAR/2 prescrib*", "doctor*[tiab] AND prescrib*[tiab]", "proximity-widened broader"],
  ["europepmc", 'title:"weight los*"', 'TITLE:("weight" AND los*)', "phrase-widened broader"],
  ["openalex", "title:(a1 PRE/2 b1*)", /within 2/, "order-lost broader"],
  ["arxiv", "title:randomiz*", 'ti:randomiz* OR ti:"randomize"', "wildcard-on-stems narrower"],
  ["semanticscholar", "(low NEAR/1 diet) NOT mice", '"low diet"~3 + -"mice"', "distance-widened broader"],
  ["semanticscholar", "gout AND type:review", '"gout"', "limit-dropped dropped"],
  [
    "clinicaltrials",
    "gout AND year:2020..",
    '"gout" AND AREA[StudyFirstPostDate]RANGE[2020-01-01, MAX]',
    "date-replaced narrower",
  ],
  ["gdelt", "gout OR (uric AND acid)", "(gout OR uric)", "nesting-widened broader"],
  ["gdelt", "gout NOT all:(mice AND rats)", "gout", "not-dropped dropped"],
  ["gdelt", "gout AND site:my-paper.com", "gout", "limit-dropped dropped"],
  ["gdelt", "gout", "gout", "dates-narrowed narrower"],
  ["crossref", "gout", "gout", "ranked-sample narrower"],
])("%s changes %s to %s, and says so", (id, query, expected, loss) => {
  const { text, diagnostics } = render(id, query);
  if (typeof expected === "string") expect(text).toBe(expected);
  else expect(text).toMatch(expected);
  expect(diagnostics.map(({ code, effect }) => `${code} ${effect}`)).toContain(loss);
});

test.each(REMOTE_SOURCE_IDS)("%s renders any query with balanced brackets, or says why it cannot", async (id) => {
  const hostile = fc
    .string({ unit: fc.constantFrom(...'ab "\\()[]|~+-:,*'), maxLength: 12 })
    .map((text) => term(`gout${text}`));
  await fc.assert(
    fc.property(anyQuery(3), hostile, (query, word) => {
      const { text, diagnostics } = render(id, allOf([query, word]));
      if (text === null) return expect(hasErrors(diagnostics)).toBe(true);
      const outside = text.replace(/"[^"]*"/g, "");
      expect(outside).not.toMatch(/["\\]|undefined/);
      expect(outside.split("(").length).toBe(outside.split(")").length);
    }),
  );
});

test("arXiv's link opens its search form where that can hold the search, and else the feed", () => {
  const { pathname, searchParams } = new URL(
    render("arxiv", "title:(((gout OR urate) AND diet) NOT mice) AND year:2020..").link,
  );
  expect(pathname).toBe("/search/advanced");
  expect(
    [...searchParams]
      .filter(([name]) => /operator|term$/.test(name))
      .map(([, value]) => value)
      .join(" "),
  ).toBe('AND "gout" AND "diet" NOT "mice" OR "urate" AND "diet" NOT "mice"');
  expect([searchParams.get("terms-5-field"), searchParams.get("date-from_date")]).toEqual(["title", "2020-01-01"]);
  for (const query of ["gout NOT (mice AND rats)", "gout AND diet AND urate AND men", "gout AND year:..2020"]) {
    expect(new URL(render("arxiv", query).link).pathname).toBe("/api/query");
  }
});
