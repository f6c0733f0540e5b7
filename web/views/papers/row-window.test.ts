import * as fc from "fast-check";
import { expect, test } from "vitest";
import { rowWindow } from "./row-window.ts";

const geometry = fc.record({
  total: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 2_000_000 })),
  rowHeight: fc.integer({ min: 60, max: 140 }),
  viewport: fc.integer({ min: 300, max: 2000 }),
});

test("any row can be scrolled into view, in an element that every browser can draw", async () => {
  await fc.assert(
    fc.property(geometry, fc.nat(), fc.nat(10_000_000), (list, anyRow, from) => {
      for (const row of [0, anyRow % list.total, list.total - 1]) {
        const scrollTop = rowWindow(list, from).scrollTopFor(row);
        const { height, first, end, offset } = rowWindow(list, scrollTop);
        const top = offset + (row - first) * list.rowHeight - scrollTop;
        expect(height).toBeLessThan(33_554_400 / 3);
        expect(row >= first && row < end).toBe(true);
        expect(end - first).toBeLessThan(50);
        expect(top).toBeGreaterThan(-1);
        expect(top + list.rowHeight).toBeLessThan(list.viewport + 1);
      }
    }),
  );
});

test("100,000 rows scroll pixel for pixel", () => {
  const { first, offset } = rowWindow({ total: 100_000, rowHeight: 92, viewport: 700 }, 5_000_000);
  expect(offset).toBe(first * 92);
});
