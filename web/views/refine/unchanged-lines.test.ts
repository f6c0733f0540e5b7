import { expect, test } from "vitest";
import { unchangedLines } from "./unchanged-lines.ts";

const TESTED = "1. gout\n2. diet\n3. #1 OR #2\n4. #2";
const counts = TESTED.split("\n").map((line, at) => ({ number: at + 1, text: line.slice(3), hits: at }));

test.each([
  ["1. gout OR podagra\n2. diet\n3. #1 OR #2\n4. #2", ["2@19", "4@39"]],
  ["1. gout\n2. diet\n  OR food\n3. #1 OR #2\n4. #2", ["1@0"]],
  [`${TESTED}\n5. x`, ["1@0", "2@8", "3@16", "4@28"]],
  ["1. gout\n1. gout", []],
  ["gout", []],
])("the counts that hold for %j", (edited, held) => {
  expect(unchangedLines(counts, TESTED, edited).map(({ number, span }) => `${number}@${span.from}`)).toEqual(held);
});
