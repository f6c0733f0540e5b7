import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyNear, anyQuery, anyRecords } from "../../../test/support/arbitraries.ts";
import { compileQuery, matchingRecords, Searchable } from "../../query/evaluate.ts";
import { parseQuery } from "../../query/read.ts";
import { Corpus } from "../../relevance/corpus.ts";
import { meetingAll, requirementsOf } from "../diagnosis/requirements.ts";
import { planChange } from "./edits.ts";
import { implies } from "./implies.ts";
import { RecordIndex } from "./record-index.ts";

const LINES = "1. title:(a OR b)  // first\n2. c\n3. d\n4. #2 OR #3\n5. #1 AND #4";
const edited = (edit, strategy = LINES) =>
  planChange({ strategy, sources: [], overrides: {}, limits: {}, budget: { maxRecords: 1 } }, edit, null).strategy;

test.each([
  [{ kind: "require", clause: "x OR y" }, `${LINES}\n6. x OR y\n7. #5 AND #6`],
  [{ kind: "exclude", clause: "x" }, `${LINES}\n6. x\n7. #5 NOT #6`],
  [{ kind: "widen", line: 1, clause: "title:x" }, LINES.replace("a OR b", "a OR b OR x")],
  [{ kind: "replace", line: 2, clause: "c*" }, LINES.replace("2. c", "2. c*")],
  [{ kind: "remove", line: 1, target: "b" }, LINES.replace("(a OR b)", "a")],
  [{ kind: "remove", line: 4, target: "#3" }, "1. title:(a OR b)  // first\n2. c\n4. #2\n5. #1 AND #4"],
  [{ kind: "remove", line: 4 }, "1. title:(a OR b)  // first\n5. #1"],
])("%j", (edit, expected) => expect(edited(edit)).toBe(expected));

test("a line that the researcher keeps aside stays, with the lines it cites", () => {
  expect(edited({ kind: "remove", line: 4, target: "#2" }, "1. a\n2. b\n3. #2 AND z\n4. #1 AND #2")).toBe(
    "1. a\n2. b\n3. #2 AND z\n4. #1",
  );
});

test.each([
  [{ kind: "remove", line: 5 }, "Nothing would be left"],
  [{ kind: "remove", line: 9 }, "no line 9"],
  [{ kind: "remove", line: 2, target: "z" }, "no clause z"],
  [{ kind: "require", clause: "(x" }, "cannot be read"],
])("%j is refused", (edit, message) => expect(() => edited(edit)).toThrow(message));

test("the pool's index finds exactly what the plain evaluator finds", async () => {
  await fc.assert(
    fc.property(anyRecords(), fc.oneof(anyQuery(3), anyNear()), (records, query) => {
      const expected = records.map((record) => Number(compileQuery(query)(new Searchable(record))));
      expect([...new RecordIndex(records, new Corpus(records)).matching(query)]).toEqual(expected);
    }),
  );
});

test("a search is the sum of its requirements", async () => {
  await fc.assert(
    fc.property(anyRecords(), anyQuery(3), (records, query) => {
      const sum = meetingAll(requirementsOf({ lines: [{ number: 1, query }] }, {}));
      expect(matchingRecords(sum, records)).toEqual(matchingRecords(query, records));
    }),
  );
});

test("a query that implies another finds nothing that the other misses", async () => {
  await fc.assert(
    fc.property(anyRecords(), fc.array(anyQuery(1), { minLength: 3, maxLength: 3 }), (records, [a, b, c]) => {
      const not = (include, exclude) => ({ kind: "not", include, exclude });
      const [and, or] = ["and", "or"].map((kind) => ({ kind, operands: [a, b] }));
      const queries = [a, b, c, and, or, not(a, c), not(or, c), not(c, or), not(c, and)];
      const hits = queries.map((query) => matchingRecords(query, records));
      for (const [i, narrow] of queries.entries()) {
        for (const [j, wide] of queries.entries()) {
          if (implies(narrow, wide)) expect(hits[i].filter((record) => !hits[j].includes(record))).toEqual([]);
        }
      }
    }),
  );
});

test.each([
  ["title:gout", "gout* OR urate", true],
  ["gout", "title:gout", false],
  ["year:2015..2018", "year:2010..", true],
  ["year:..2018", "date:..2018-06", false],
  ["a NEAR/2 b", "a AND b", true],
  ["a NEAR/2 b", "a PRE/5 b", false],
])("%s implies %s: %s", (a, b, expected) => expect(implies(parseQuery(a), parseQuery(b))).toBe(expected));
