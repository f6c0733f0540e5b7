import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyQuery, anyRecords } from "../../test/support/arbitraries.ts";
import { matchingRecords } from "./evaluate.ts";
import { readStrategy } from "./read.ts";
import { finalQuery } from "./strategy.ts";
import { SYNTAX_IDS, SYNTAXES } from "./syntaxes/registry.ts";
import { keyOf, mapChildren, nodesOf } from "./tree.ts";
import { writeStrategy } from "./write.ts";

const numRuns = Number(process.env.RUNS ?? 150);

// A term with no letter or digit is an error in every syntax, so no reader yields one.
const anyLine = (depth) =>
  anyQuery(depth).filter((query) =>
    nodesOf(query).every(({ text }) => text === undefined || /[\p{L}\p{N}]/u.test(text)),
  );
const cite = (number) => ({ kind: "line", number });

/** Three lines, and two that combine them, so that one line can be both included and excluded. */
const anyStrategy = fc
  .tuple(
    fc.array(anyLine(1), { minLength: 3, maxLength: 3 }),
    fc.array(fc.constantFrom("and", "or", "not"), { minLength: 2, maxLength: 2 }),
    fc.integer({ min: 1, max: 3 }),
  )
  .map(([queries, kinds, again]) => {
    const join = (kind, a, b) =>
      kind === "not" ? { kind, include: cite(a), exclude: cite(b) } : { kind, operands: [cite(a), cite(b)] };
    return [...queries, join(kinds[0], 2, 3), join(kinds[1], again, 4)];
  });
const anyLines = fc
  .oneof(
    anyLine(3).map((query) => [query]),
    anyStrategy,
  )
  .map((queries) => ({ lines: queries.map((query, index) => ({ number: index + 1, query })) }));

/** What the platform does beyond the text, which reading the text back cannot show. */
const PLATFORM_BEHAVIOUR = new Set([
  "word-forms",
  "stop-words",
  "extra-fields",
  "term-mapping",
  "phrase-mapping",
  "heading-vocabulary",
  "truncation-capped",
  "type-differs",
  "date-open",
  "line-left-out",
]);
/** A stand-in finds other records, neither all nor only those of the clause. */
const STAND_INS = new Set(["heading-as-words", "limit-as-words", "field-replaced"]);

function directionsOf(diagnostics) {
  const changes = diagnostics.filter(({ effect, code }) => effect && !PLATFORM_BEHAVIOUR.has(code));
  return {
    mayGain: changes.some(({ effect }) => effect !== "narrower"),
    mayLose: changes.some(({ effect, code }) => effect === "narrower" || STAND_INS.has(code)),
  };
}

/** The evaluator passes every record through these, so it cannot judge what their removal does. */
const judgeable = (query) =>
  query.kind === "limit" && /subset|platform/.test(query.name)
    ? { kind: "limit", name: "pmid", value: "11" }
    : mapChildren(query, judgeable);

describe.each(SYNTAX_IDS)("%s", (syntax) => {
  test("what is written reads back as a search that differs only in the direction stated", async () => {
    await fc.assert(
      fc.property(anyLines, anyRecords({ minLength: 15 }), fc.boolean(), (given, records, flatten) => {
        const strategy = { lines: given.lines.map((line) => ({ ...line, query: judgeable(line.query) })) };
        const written = writeStrategy(strategy, syntax, { flatten });
        fc.pre(written.text !== null);
        const read = readStrategy(written.text, { syntax });
        expect(
          read.diagnostics.filter(({ severity, code }) => severity === "error" || /operator|pasted|foreign/.test(code)),
          written.text,
        ).toEqual([]);

        const [before, after] = [strategy, read.strategy].map((each) =>
          matchingRecords(finalQuery(each), records).map(({ id }) => id),
        );
        const { mayGain, mayLose } = directionsOf([...written.diagnostics, ...read.diagnostics]);
        if (!mayGain)
          expect(
            after.filter((id) => !before.includes(id)),
            written.text,
          ).toEqual([]);
        if (!mayLose)
          expect(
            before.filter((id) => !after.includes(id)),
            written.text,
          ).toEqual([]);
      }),
      { numRuns },
    );
  });

  test("its example reads without a warning, is detected, and comes back unchanged from Lumen's syntax", () => {
    const { strategy, diagnostics, syntax: detected } = readStrategy(SYNTAXES[syntax].example);
    expect(detected).toBe(syntax);
    expect(diagnostics.filter(({ severity }) => severity !== "note")).toEqual([]);
    const stored = readStrategy(writeStrategy(strategy, "lumen").text, { syntax: "lumen" }).strategy;
    expect(keyOf(finalQuery(stored))).toBe(keyOf(finalQuery(strategy)));
  });
});

test("Lumen's syntax writes every tree with nothing to report, and a second round changes nothing", async () => {
  const anyLabel = fc.option(fc.stringMatching(/^[A-Za-z]["(#/:A-Za-z]{0,8}$/), { nil: undefined });
  await fc.assert(
    fc.property(anyLines, anyLabel, ({ lines }, label) => {
      const first = writeStrategy({ lines: lines.map((line) => ({ ...line, label })) }, "lumen");
      expect(first.diagnostics).toEqual([]);
      const { strategy } = readStrategy(first.text, { syntax: "lumen" });
      expect(strategy.lines.map((line) => line.label)).toEqual(lines.map(() => label));
      expect(writeStrategy(strategy, "lumen").text).toBe(first.text);
    }),
    { numRuns },
  );
});
