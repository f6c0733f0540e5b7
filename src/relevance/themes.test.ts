import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyRecords } from "../../test/support/arbitraries.ts";
import { seededRandom } from "./shuffle.ts";
import { findThemes, UNRELATED } from "./themes.ts";

function about(name: string, vocabulary: string, count: number, gap = " ") {
  const [random, words] = [seededRandom(), vocabulary.split(" ")];
  const title = () => Array.from({ length: 6 }, () => words[Math.floor(random() * words.length)]).join(gap);
  return Array.from({ length: count }, (_, index) => ({ id: `${name}${index}`, title: title() }));
}
const planet = about("planet", "mercury orbit crater spacecraft magnetosphere surface solar planets", 30);
const metal = about("metal", "mercury poisoning fish exposure toxicity kidney blood methyl", 20);

test("two meanings of a word become two unrelated themes, the larger first", () => {
  const themes = findThemes([...metal, ...planet], { most: 2 });
  expect(themes.map(({ ids }) => ids.toSorted())).toEqual([planet, metal].map((set) => set.map(({ id }) => id).sort()));
  expect(themes[0].terms).toContain("planets");
  expect(themes[1].label).not.toContain("mercury");
  for (const { separation } of themes) expect(separation).toBeGreaterThan(UNRELATED);
});

test("the sides of one subject are not unrelated", () => {
  for (const { separation } of findThemes(planet, { most: 2 })) expect(separation).toBeLessThan(UNRELATED);
});

test("Chinese themes are named by whole words", () => {
  const vocabularies = ["苹果 果园 种植 土壤 产量", "苹果 公司 市场 销售 品牌"];
  const records = [...about("fruit", vocabularies[0], 20, ""), ...about("firm", vocabularies[1], 15, "")];
  const themes = findThemes(records, { most: 2 });
  expect(themes.map(({ label }) => label.split(", ").length)).toEqual([3, 3]);
  themes.forEach(({ terms }, at) => {
    expect(vocabularies[at].split(" ")).toEqual(expect.arrayContaining(terms));
  });
});

test("each record is in exactly one theme, and the same one on every run", async () => {
  await fc.assert(
    fc.property(anyRecords({ minLength: 0 }), fc.integer({ min: 1, max: 5 }), (records, most) => {
      const themes = findThemes(records, { most });
      expect(themes.length).toBeLessThanOrEqual(most);
      expect(themes.flatMap(({ ids }) => ids).sort()).toEqual(records.map(({ id }) => id).sort());
      for (const { separation } of themes) expect(separation >= 0 && separation <= 1).toBe(true);
      expect(findThemes(records, { most })).toEqual(themes);
    }),
  );
});
