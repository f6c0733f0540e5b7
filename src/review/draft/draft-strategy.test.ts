import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inEnglish } from "../../base/phrase.ts";
import { filterRecords } from "../../query/filter-records.ts";
import { finalQuery } from "../../query/strategy.ts";
import { printQuery } from "../../query/write.ts";
import { strategyText } from "../plan/edit-plan.ts";
import { draftStrategy } from "./draft-strategy.ts";

const drafted = (question) => printQuery(finalQuery(draftStrategy(question).strategy));

test.each([
  [
    "How is behaviour defined in smartphone addiction research?",
    "(behaviour* OR behavior*) AND smartphon* AND addict*",
  ],
  [
    "What is the effect of yoga or walking on anaemia?",
    "(yoga OR yogas OR walk OR walks OR walked OR walking) AND (anaemia* OR anemia*)",
  ],
  ["Obesity policies", "obesit* AND (policy OR policies)"],
  ['Is "machine learning" used in IT?', '"machine learning" AND it'],
  ["Oral drug treatments for dementia: a rapid umbrella review", "(oral OR orals) AND dementia*"],
  ["The prevalence of burnout in nursing", "burnout* AND (nurse OR nurses OR nursed OR nursing)"],
  ["Statins for stroke, angina and dementia", "statin* AND (stroke* OR angina* OR dementia*)"],
  ["The association of statins and dementia", "statin* AND dementia*"],
  ["Psychotherapies for chronic fatigue (CFS) symptoms", "psychotherap* AND ((chronic* AND fatigu*) OR cfs)"],
  ["飲食對痛風的影響", "飲食 AND 痛風"],
])("%s", (question, query) => {
  expect(drafted(question)).toBe(query);
});

test("what a long question leaves out is stated", () => {
  const { strategy, assumptions } = draftStrategy("Hair cortisol and obesity among shift workers in Nordic hospitals");
  expect(strategy.lines.length).toBeLessThanOrEqual(5);
  expect(inEnglish(assumptions).join()).toContain('"Nordic hospitals"');
});

test("a question with no words is refused", () => {
  expect(() => draftStrategy("what is it?")).toThrow("no words to search for");
});

test("a draft can be read back, and finds a paper whose title is the question", async () => {
  const words = [
    "Gout",
    "therapies",
    "running",
    "COVID-19",
    "AI",
    "or",
    "NOT",
    "of",
    "crisis",
    "children's",
    "centre",
    "(x)",
    "a*",
    '"q r"',
    "2型糖尿病",
    "naïve",
    "//",
    "#1",
    "title:",
  ];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 8 }), (chosen) => {
      const title = ["diet", ...chosen].join(" ");
      expect(
        filterRecords(strategyText(draftStrategy(title).strategy), [{ id: "a", title }], { syntax: "lumen" }),
      ).toEqual(["a"]);
    }),
  );
});
