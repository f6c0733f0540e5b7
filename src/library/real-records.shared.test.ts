import * as fc from "fast-check";
import { expect, test } from "vitest";
import { libraryOf } from "../../test/support/libraries.ts";
import { readRecords } from "../files/read-records.ts";
import { compileQuery, Searchable } from "../query/evaluate.ts";
import { term } from "../query/tree.ts";
import { tokenize } from "../text/tokenize.ts";

test.each([
  "reviews/james-2023-smartphone-addiction.jsonl.gz",
  "reviews/cohen-2006-adhd.jsonl.gz",
  "questions/drcd/corpus.jsonl.gz",
])("phrases, wildcards and proximities cut from %s find what the plain evaluator finds", async (path) => {
  const records = (await readRecords(`../shared/data/${path}`)).records.slice(0, 800);
  const searchables = records.map((record) => new Searchable(record));
  const source = await libraryOf(records);
  const texts = records.map(({ abstract = "" }) => tokenize(abstract)).filter((tokens) => tokens.length > 20);
  const anyCutting = fc.tuple(fc.nat(texts.length - 1), fc.nat(), fc.nat(4)).map(([text, start, shape]) => {
    const [a, b, c, d] = texts[text].slice(start % (texts[text].length - 4));
    const near = (left, right, ordered) => ({ kind: "near", left, right, distance: 3, ordered });
    return [
      term(`${a} ${b}`),
      term(`${a} ${b.slice(0, 4)}*`),
      term(`${a} *${b.slice(-4)}`),
      near(term(d), term(`${a} ${b}`), false),
      near(near(term(a), term(c), true), term(d), false),
    ][shape];
  });
  const agrees = fc.property(anyCutting, async (query) => {
    const expected = searchables.filter(compileQuery(query)).map(({ record }) => record.id);
    const hits = await source.sample(query, { size: records.length });
    expect(hits.records.map(({ id }) => id).sort()).toEqual(expected.sort());
  });
  await fc.assert(agrees, { numRuns: 100 });
});
