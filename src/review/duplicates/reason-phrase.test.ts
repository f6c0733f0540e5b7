import { expect, test } from "vitest";
import { chinesePhrases } from "../../../web/messages/chinese-phrases.ts";
import { wordPhrase } from "../../../web/messages/word-phrase.ts";
import { english } from "../../base/phrase.ts";
import { agreeingFields, differingFields } from "../../works/dedupe/evidence.ts";
import { reasonPhrase } from "./reason-phrase.ts";

const inChinese = (reason) => wordPhrase(reasonPhrase(reason), chinesePhrases);

test("a stored reason keeps its English, and can be said in Chinese", () => {
  const reason = "Same title, authors and year; different venue; only one is marked as an erratum";
  expect(english(reasonPhrase(reason))).toBe(reason);
  expect(inChinese(reason)).toBe("標題、作者和年份相同；出處不同；只有其中一筆標示為勘誤");
  expect(inChinese("Worded by another version; Same colour")).toBe("Worded by another version；colour相同");
});

test("every field that the matcher names has a translation", () => {
  const evidence = (value, known) => new Proxy(known, { get: (_, name) => known[name] ?? value });
  const names = [
    ...["equal", "respelt", "shortened"].flatMap((title) =>
      agreeingFields(evidence("same", { title, yearsApart: 0 }), { trialNumber: title === "equal" }),
    ),
    ...differingFields(evidence("different", {})),
  ];
  expect(new Set(names).size).toBe(14);
  expect(names.filter((name) => name !== "DOI" && inChinese(`Same ${name}`) === `${name}相同`)).toEqual([]);
});
