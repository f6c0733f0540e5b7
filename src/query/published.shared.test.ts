import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readStrategy } from "./read.ts";
import { SYNTAX_IDS } from "./syntaxes/registry.ts";
import { translate } from "./translate.ts";
import { keyOf } from "./tree.ts";
import { writeStrategy } from "./write.ts";

const published = readFileSync("../shared/data/strategies/strategies.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ syntax, strategy }) => syntax !== "other" && readStrategy(strategy, { syntax }).strategy);

test("every published strategy that can be read is stored in Lumen's syntax without loss", () => {
  const shape = ({ lines }) => lines.map(({ number, query, label }) => [number, keyOf(query), label]);
  expect(published.length).toBeGreaterThan(250);
  for (const { id, syntax, strategy: text } of published) {
    const { strategy } = readStrategy(text, { syntax });
    expect(shape(readStrategy(writeStrategy(strategy, "lumen").text, { syntax: "lumen" }).strategy), id).toEqual(
      shape(strategy),
    );
  }
});

test.each(SYNTAX_IDS)("their translations into %s read back with no fault of syntax", (to) => {
  const faults = published.flatMap(({ id, syntax, strategy }) => {
    const { text, diagnostics: written } = translate(strategy, { from: syntax, to });
    const { diagnostics } = text === null ? { diagnostics: written } : readStrategy(text, { syntax: to });
    return diagnostics
      .filter(({ severity, code }) => severity === "error" || /operator|pasted|foreign|ignored/.test(code))
      .map(({ message, span }) => `${id}: ${message} ${text?.slice(span.from, span.to + 30)}`);
  });
  expect(faults).toEqual([]);
});
