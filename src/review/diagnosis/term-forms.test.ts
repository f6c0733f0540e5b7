import { expect, test } from "vitest";
import { tokenize } from "../../text/tokenize.ts";
import { TermForms } from "./term-forms.ts";

test.each([
  ["obesity", "Stress in obese children", ["obese"]],
  ["gout", "Gouty flares", ["gouty"]],
  ["colour vision", "Color vision tests", ["color vision"]],
  ["smartphone", "Smart phones at school", ["smart phones"]],
  ["health care", "Healthcare costs", ["healthcare"]],
  ["copd", "In chronic obstructive pulmonary disease", ["chronic obstructive pulmonary disease"]],
  ["ecg monitor*", "Electro-cardio-gram monitoring", ["electro cardio gram monitoring"]],
  ["cognitive behavioural therapy", "CBT, or cognitive therapy", ["cbt", "cognitive therapy"]],
  ["type 2 diabetes", "Type 1 diabetes, a type of diabetes", []],
  ["rat", "Results after treatment", []],
  ["痛风", "痛风的治疗", []],
])("the forms of %s in %s", (term, text, forms) => {
  expect(new TermForms(term).in(tokenize(text))).toEqual(forms);
});

test("a heading names a term that it holds in any order, and a part of a phrase is only a part", () => {
  const forms = new TermForms("type 2 diabetes");
  expect(forms.isNamedBy(tokenize("Diabetes Mellitus, Type 2"))).toBe(true);
  expect(forms.isNamedBy(tokenize("Diabetes Mellitus, Type 1"))).toBe(false);
  expect([["type"], ["diabetic"], ["insulin"]].map((words) => forms.hasAsPart(words))).toEqual([true, true, false]);
});
