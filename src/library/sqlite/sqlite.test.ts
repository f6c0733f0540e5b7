import fc from "fast-check";
import { expect, test } from "vitest";
import { anyQuery, anyRecords } from "../../../test/support/arbitraries.ts";
import { libraryOf } from "../../../test/support/libraries.ts";
import { matchingRecords } from "../../query/evaluate.ts";

test("exact", async () => {
  const [records] = fc.sample(anyRecords({ minLength: 100, maxLength: 100 }), 1);
  const source = await libraryOf(records);
  await fc.assert(
    fc.asyncProperty(anyQuery(), async (query) => {
      const hits = await source.sample(query, { size: 100, facets: true });
      expect(hits.records.map(({ id }) => id).sort()).toEqual(
        matchingRecords(query, records)
          .map(({ id }) => id)
          .sort(),
      );
    }),
    { numRuns: 500 },
  );
  expect((await source.rank("cats 手机", { size: 3 })).records).toHaveLength(3);
});
