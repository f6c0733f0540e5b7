import { expect, test } from "vitest";
import { topical } from "../../../test/support/topical-records.ts";
import { filterRecords } from "../../query/filter-records.ts";
import { readingsOf } from "./readings.ts";

test("the filter of a reading that holds most hits still leaves the others out", () => {
  const planet = topical("a", 84, ["planet", "orbit", "crater", "spacecraft"]);
  const metal = topical("b", 16, ["fish", "toxicity", "exposure", "sediment"]);
  const records = [
    ...planet.map((record) => ({ ...record, title: `Mercury ${record.title}` })),
    ...metal.map((record) => ({ ...record, keywords: ["mercury"] })),
  ];
  const { filter } = readingsOf(records).find(({ label }) => label.includes("planet"));
  const kept = filterRecords(filter, records);
  expect(kept.filter((id) => id.startsWith("a")).length).toBeGreaterThan(40);
  expect(kept.filter((id) => id.startsWith("b")).length).toBeLessThan(8);
});
