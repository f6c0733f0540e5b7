import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../text/tokenize.ts";
import { columnsOf } from "./columns.ts";
import { Corpus, TEXT_END } from "./corpus.ts";

test("a corpus holds just the tokens that the tokenizer gives", async () => {
  const anyText = fc.string({
    unit: fc.constantFrom(..."ab AÉß-.,1=\0\x80\u0338\u00ad\n\u00a0\u0301™½Σ"),
    size: "large",
  });
  await fc.assert(
    fc.property(fc.array(anyText), (titles) => {
      const corpus = new Corpus(titles.map((title) => ({ id: "", title })));
      const read = (row: number) => [...corpus.wordsOf(row)].filter((word) => word !== TEXT_END);
      expect(titles.map((_, row) => read(row).map((word) => corpus.vocabulary.wordAt(word)))).toEqual(
        titles.map(tokenize),
      );
    }),
  );
});

test("a record longer than the room set aside is read whole", () => {
  const abstract = Array.from({ length: 5000 }, (_, index) => `w${index}`).join(" ");
  const corpus = new Corpus([{ id: "long", abstract }]);
  expect(
    [...corpus.wordsOf(0)]
      .map((word) => corpus.vocabulary.wordAt(word))
      .join(" ")
      .trim(),
  ).toBe(abstract);
});

test("a word and its truncations are found among many", () => {
  const words = Array.from({ length: 9000 }, (_, index) => `w${index.toString(36)}é`);
  const { vocabulary } = new Corpus([{ id: "", abstract: words.join(" ") }]);
  const tokens = tokenize(words.join(" "));
  expect(tokens.map((token) => vocabulary.wordAt(vocabulary.idOf(token)))).toEqual(tokens);
  for (const start of ["w", "w1a", "w1a2", "w1a2e", "w1a2ex"]) {
    const found = vocabulary.startingWith(start).map((id) => vocabulary.wordAt(id));
    expect(found.sort()).toEqual(tokens.filter((token) => token.startsWith(start)).sort());
  }
});

test("of very many words the rarest get no column, unless the question has them", () => {
  const abstract = Array.from({ length: 45_000 }, (_, index) => `w${index}`).join(" ");
  const corpus = new Corpus([
    { id: "", title: "gout gout", abstract },
    { id: "", title: "tophus" },
  ]);
  const { labels } = columnsOf(corpus);
  expect(labels).toEqual(["gout", "tophus"]);
});
