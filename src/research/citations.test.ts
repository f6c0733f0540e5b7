import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkClaims } from "./citations.ts";
import { splitSentences } from "./evidence/reading.ts";

const record = {
  id: "a",
  title: "A trial of an unsafe dose",
  abstract:
    "Twenty-five of 1,200 adults took 2.5 mg daily.\nThe drug’s risk was 0·80 (p = .04) at 1.5 million doses. 死亡率下降百分之三十，共12人。",
};
function outcome(text, quote, id = "a") {
  const { claims, withheld } = checkClaims([{ text, kind: "finding", citations: [{ id, quote }] }], (wanted) =>
    wanted === "a" ? record : undefined,
  );
  return claims[0]?.citations[0].quote ?? withheld[0].reason;
}

test.each([
  ["It was risky.", "daily. the drug's  risk", "daily.\nThe drug’s risk"],
  ["25 of 1200 took it.", "Twenty-five of 1,200 adults", "Twenty-five of 1,200 adults"],
  ["The risk was 0.8, p 0.04.", "risk was 0·80 (p = .04)", "risk was 0·80 (p = .04)"],
  ["One study gave 1,500,000 doses.", "at 1.5 million doses", "at 1.5 million doses"],
  ["一項研究中死亡率下降30%，共十二人。", "死亡率下降百分之三十,共12人", "死亡率下降百分之三十，共12人"],
  ["Adults took 5 mg.", "5 mg daily", "quote-not-found"],
  ["It is safe.", "safe dose Twenty-five", "quote-not-found"],
  ["Some took it.", "Twenty-five of 1", "quote-not-found"],
  ["Some took it.", "Twenty-five … took 2.5 mg", "quote-not-found"],
  ["Some took it.", "adults", "quote-too-short"],
  ["Some took it.", " ", "quote-too-short"],
  ["Adults took 5 mg.", "took 2.5 mg daily", "number-not-quoted"],
  ["200 adults took it.", "of 1,200 adults", "number-not-quoted"],
  ["Forty adults took it.", "of 1,200 adults", "number-not-quoted"],
  ["1,200 adults took 2.5 mg.", "took 2.5 mg daily", "number-not-quoted"],
  ["It was 1.5 billion doses.", "at 1.5 million doses", "number-not-quoted"],
  ["死亡率下降百分之五十。", "死亡率下降百分之三十", "number-not-quoted"],
  ["共１３人。", "百分之三十，共12人", "number-not-quoted"],
])("%s, quoting %j, gives %j", (text, quote, expected) => {
  expect(outcome(text, quote)).toBe(expected);
});

test("a claim needs a retrieved source for every citation", () => {
  expect(outcome("Some took it.", "of 1,200 adults", "b")).toBe("not-retrieved");
  expect(checkClaims([{ text: "So.", kind: "finding", citations: [] }], () => record).withheld[0].reason).toBe(
    "no-citation",
  );
});

test("whatever passes is in the source letter for letter", async () => {
  const place = fc.nat(record.abstract.length);
  const change = fc.constantFrom(
    (text) => text,
    (text) => text.toUpperCase(),
    (text) => text.replaceAll(" ", "  "),
    (text) => text.replace("a", "e"),
  );
  await fc.assert(
    fc.property(place, place, change, (from, to, changed) => {
      const result = outcome("So.", changed(record.abstract.slice(from, to)));
      expect(result.startsWith("quote-") || record.abstract.includes(result)).toBe(true);
    }),
  );
});

test("sentences end at full stops, but not at abbreviations or decimals", () => {
  const sentences = [
    "Li et al. gave 2.5 mg vs. 5 mg to E. coli.",
    "It worked (Fig. 2).",
    "p53 rose!",
    "結果良好。",
    "未見副作用",
  ];
  expect(splitSentences(sentences.join(" "))).toEqual(sentences);
});

test("paragraphs that were run together are separate sentences", () => {
  const sentences = [
    "It was higher in controls.",
    "Hydrocortisone helped (p < 0.05).",
    "RESULTS: See ClinicalTrials.gov or ASP.Net.",
  ];
  expect(splitSentences(sentences.join(""))).toEqual(sentences);
});
