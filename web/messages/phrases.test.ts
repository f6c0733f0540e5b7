import * as fc from "fast-check";
import { expect, test } from "vitest";
import { byDoor, english, inEnglish, say } from "../../src/base/phrase.ts";
import { counted, listed, sentences } from "../../src/base/wording.ts";
import { saidInSource } from "../../test/support/said-in-source.ts";
import { chinesePhrases } from "./chinese-phrases.ts";
import { wordPhrase } from "./word-phrase.ts";

const said = saidInSource();
const slotsIn = (text) => (text.match(/\{\d+\}/g) ?? []).sort();

test("everything that the server can say has a translation", () => {
  expect([...said].filter(([template]) => !chinesePhrases.has(template))).toEqual([]);
});

test("every translation is of something that is said, once, with the same values", () => {
  const files = Object.values(import.meta.glob("./phrases/*.json", { eager: true, import: "default" }));
  const keys = files.flatMap(Object.keys);
  expect(keys.filter((key, index) => !said.has(key) || keys.indexOf(key) !== index)).toEqual([]);
  expect([...chinesePhrases].filter(([key, text]) => `${slotsIn(key)}` !== `${slotsIn(text)}`)).toEqual([]);
});

test("nothing said in the browser names a command or a flag", () => {
  expect([...said.keys()].filter((template) => /\blumen [a-z]|(^|\W)--[a-z]/.test(template))).toEqual([]);
});

test("a stored phrase is worded in either language, its values moved but never translated", () => {
  const translations = new Map([
    ...chinesePhrases,
    ["{0} papers", "{0} 篇"],
    ["{0} missed by {1}.", "{1} 漏掉 {0}。"],
    ["Test first.", "請先測試。"],
  ]);
  const step = byDoor({ terminal: "Run `lumen test`.", screen: say`Test first.` });
  const phrase = sentences(say`${counted(1, "paper")} missed by ${listed(["Test first.", "{0}", "$&"])}.`, step);
  const stored = JSON.parse(JSON.stringify(phrase));
  expect(english(stored)).toBe("1 paper missed by Test first., {0} and $&. Run `lumen test`.");
  expect(wordPhrase(stored, new Map())).toBe("1 paper missed by Test first., {0} and $&. Test first.");
  expect(wordPhrase(stored, translations)).toBe("Test first.、{0}和$& 漏掉 1 篇。請先測試。");
});

test("wording changes the phrases within data and nothing else", async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), fc.string(), (data, name) => {
      expect(inEnglish(data)).toBe(data);
      const held = { data, notes: [{ text: say`${name} failed.` }] };
      expect(inEnglish(held)).toEqual({ data, notes: [{ text: `${name} failed.` }] });
      expect(held.notes[0].text).toEqual(say`${name} failed.`);
    }),
  );
});
