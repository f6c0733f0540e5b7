import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MOST_COUNTED, MOST_ROWS, PostingsWriter, rowAfter } from "./postings.ts";

const anyRow = fc.oneof(
  fc.integer({ min: 0, max: MOST_ROWS }),
  fc.integer({ min: 0, max: 3000 }),
  fc.constantFrom(1023, 1024, 1025, 2048, 1023 * 1024, 2 ** 20, MOST_ROWS),
);

test("postings that are joined end to end give back each row and its count, over any distance", async () => {
  const holds = fc.property(fc.array(fc.tuple(anyRow, fc.integer({ min: 1, max: 63 }))), anyRow, (uses, cut) => {
    const [before, after] = [new PostingsWriter(), new PostingsWriter()];
    const expected = new Map();
    for (const [row, count] of uses.toSorted(([a], [b]) => a - b)) {
      (row < cut ? before : after).add(row, count);
      expected.set(row, Math.min(MOST_COUNTED, (expected.get(row) ?? 0) + count));
    }
    const read = [];
    let row = 0;
    for (const entry of [...before.finish(), ...after.finish()]) {
      row = rowAfter(row, entry);
      if (entry & MOST_COUNTED) read.push([row, entry & MOST_COUNTED]);
    }
    expect(read).toEqual([...expected]);
  });
  await fc.assert(holds, { numRuns: 500 });
});
