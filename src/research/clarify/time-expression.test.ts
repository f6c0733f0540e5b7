import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CONFIDENT, parseTimeExpression, timeRangeSchema } from "./time-expression.ts";

const parse = (question) => parseTimeExpression(question, "2025-06-15");

test.each([
  ["statins since 2018", "2018.."],
  ["statins 2018-2022", "2018..2022"],
  ["statins, 2018–22", "2018..2022"],
  ["statins between March 2018 and 2022", "2018-03..2022"],
  ["statins from 2019 onwards", "2019.."],
  ["statins after 2019", "2020.."],
  ["statins before January 2020", "..2019-12"],
  ["statins in the last five years", "2020.."],
  ["statins over the past decade", "2015.."],
  ["chip news from the past 2 weeks", "2025-06-01.."],
  ["chip exports in November 2024", "2024-11..2024-11"],
  ["chip exports on 3 Nov 2024", "2024-11-03..2024-11-03"],
  ["chip exports 2024-11", "2024-11..2024-11"],
  ["statin trials published in 2021", "2021..2021"],
  ["papers from the 1970s on aspirin", "1970..1979"],
  ["2024年11月台積電高雄廠新聞", "2024-11..2024-11"],
  ["２０２４年１１月", "2024-11..2024-11"],
  ["二〇二四年十一月的出口", "2024-11..2024-11"],
  ["民國113年的新聞", "2024..2024"],
  ["近五年的糖尿病研究", "2020.."],
  ["過去十二年", "2013.."],
  ["2018年以來的能源政策", "2018.."],
  ["2018年至2022年間的能源政策", "2018..2022"],
  ["去年的出口", "2024..2024"],
])("%s is limited to %s without asking", (question, expected) => {
  const { range, confidence } = parse(question);
  expect(`${range.from ?? ""}..${range.to ?? ""}`).toBe(expected);
  expect(confidence).toBeGreaterThan(CONFIDENT);
});

test.each(["recent advances in gene therapy", "the latest on tariffs", "近年的能源政策"])(
  "%s is too vague",
  (question) => {
    expect(parse(question).confidence).toBeLessThanOrEqual(CONFIDENT);
  },
);

test.each([
  "Does aspirin prevent stroke?",
  "Vaccination in the 2009 H1N1 pandemic",
  "Excess mortality in 2020",
  "Is 1900-2000 mg of calcium safe?",
  "Implant wear after 2000 cycles",
  "Hospital care in the last year of life",
  "Falls in the past six months and frailty",
  "Exercise after recent myocardial infarction",
  "Famine during 1914-1918",
  "Emissions after 2050",
  "設立於1957年的造船廠",
])("%s sets no limit", (question) => {
  expect(parse(question)).toBeUndefined();
});

test("the words of the period are taken out of what is searched", () => {
  expect(parse("Statins since 2018 in older adults")).toMatchObject({
    text: "since 2018",
    rest: "Statins in older adults",
  });
});

test("whatever is read is a valid range", async () => {
  const piece = fc.constantFrom(
    ..."since |after |before |2020|1999|-|13|02|31|年|月|日|近|五|May |last | years| ".split("|"),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      expect(timeRangeSchema.safeParse(parse(pieces.join(""))?.range ?? {}).success).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
