import { expect, test } from "vitest";
import { readDate } from "./dates.ts";

test("a spreadsheet's day number is a date only where the year bears it out", () => {
  expect(readDate("2021", "44269")).toEqual({ year: "2021", date: "2021-03-14" });
  expect(readDate("2025", "44269")).toEqual({ year: "2025" });
  expect(readDate(undefined, "44269")).toEqual({ year: "44269" });
});
