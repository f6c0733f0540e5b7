import { expect, test } from "vitest";
import { changedLines } from "./changes.ts";

const MARKS = { same: (text) => text, added: (text) => `[+${text}]`, removed: (text) => `[-${text}]` };

test.each([
  ["1. gout\n2. diet", "1. gout OR podagra\n2. diet", ["1. gout[+ OR podagra]"]],
  ["1. a\n2. b\n3. #1 AND #2", "2. b\n3. #2", ["[-1. a]", "3.[- #1 AND] #2"]],
  [
    "1. hair OR hairs // hair",
    "1. mesh:Cortisol\n2. x",
    ["[-1. hair OR hairs // hair]", "[+1. mesh:Cortisol]", "[+2. x]"],
  ],
  ["1. a\n", "1. a", []],
])("%j to %j", (before, after, shown) => {
  const lines = changedLines(before, after).map((line) => line.map(({ text, kind }) => MARKS[kind](text)).join(""));
  expect(lines).toEqual(shown);
});
