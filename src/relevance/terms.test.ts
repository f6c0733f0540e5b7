import { expect, test } from "vitest";
import { contentTerms } from "./terms.ts";

test.each([
  ["What are the effects of Nudges on prescribing?", ["effect", "nudg", "prescrib"]],
  ["COVID-19 in naïve patients", ["covid", "19", "naiv", "patient"]],
  ["痛风的治疗", ["痛风", "治疗"]],
  ["什么是中风，癌", ["中风", "癌"]],
  ["什麼是中風嗎", ["中風"]],
  ["GPT模型", ["gpt", "模型"]],
  ["of the", []],
])("the content terms of %s", (text, terms) => {
  expect(contentTerms(text)).toEqual(terms);
});
