import { expect, test } from "vitest";
import { asking, QUESTION } from "../../test/support/asking.ts";
import { withoutLabel } from "./evidence/findings.ts";
import { readRecord } from "./evidence/reading.ts";
import { variantFinder } from "./evidence/variants.ts";
import { renderBrief } from "./render/render.ts";

const PLACES = "Oslo Lima Accra Hanoi Quito Perth Turin Delhi Cairo Kyoto Leeds Porto".split(" ");
const trial = (place, title = `Cherry juice and gout attacks in ${place}`) => ({
  id: place,
  doi: `10.5555/${place}`,
  title,
  abstract:
    `Objective: To test whether cherry juice reduces gout attacks in ${place}. ` +
    `Methods Gout attacks and cherry juice were measured in ${place}. ` +
    `RESULTS Cherry juice reduced gout attacks in ${place}. Conclusion: In ${place}, gout attacks are lower with juice.`,
});

test("where many works answer, each gives one finding, with no label and no theme", async () => {
  const { ask } = await asking({ records: PLACES.map((place) => trial(place)) });
  const brief = await ask();
  expect(brief.claims.map(({ text }) => text).sort()).toEqual(
    PLACES.map((place) => `Cherry juice reduced gout attacks in ${place}.`).sort(),
  );
  expect(brief.claims.filter(({ theme }) => theme)).toEqual([]);
  expect(renderBrief(brief, "markdown").match(/no kind of source|unknown/g)).toEqual(["no kind of source"]);
});

test("themes are phrases that the titles share", async () => {
  const groups = ["older women", "kidney disease"];
  const records = PLACES.slice(0, 6).map((place, at) =>
    trial(place, `${place}: cherry juice for gout in ${groups[at % 2]}`),
  );
  const { claims } = await (await asking({ records })).ask();
  const themeOf = (id) => claims.find(({ citations }) => citations[0].id === id).theme;
  expect(records.map(({ id }) => themeOf(id))).toEqual(Array(3).fill(["Older women", "Kidney disease"]).flat());
});

test("works that lack a key word of the question come after those that have it", async () => {
  const whole = {
    id: "whole",
    title: "Cherry juice and gout attacks in nuns",
    abstract: "We gave nuns cherry juice. We asked about gout attacks at visits.",
  };
  const others = PLACES.map((id, at) => ({ id: `o${at}`, title: `${at < 2 ? "Nuns" : "Bridges"} of ${id}` }));
  const { ask } = await asking({ records: [whole, ...PLACES.slice(0, 3).map((place) => trial(place)), ...others] });
  const { claims } = await ask({ question: "Cherry juice for gout attacks in nuns?" });
  expect([...new Set(claims.map(({ theme }) => theme))]).toEqual([
    "Closest to the question",
    "Related, but with no mention of “nuns”",
  ]);
});

test("a work on another subject that shares general words is no answer", async () => {
  const records = [
    { id: "maps", title: "Reading flow maps", abstract: "Risk is hard to draw. Colours reduce errors." },
  ];
  const { ask } = await asking({ records });
  expect((await ask({ question: "Does reading reduce dementia risk in nuns?" })).status).toBe("insufficient_evidence");
});

test.each([
  ["Conclusions: It works.", "It works."],
  ["Conclusion Sleep was worse.", "Sleep was worse."],
  ["DESIGN, SETTING, AND PARTICIPANTS We enrolled 20.", "We enrolled 20."],
  ["Methods and results: Pain fell.", "Pain fell."],
  ["結論：睡眠變差。", "睡眠變差。"],
  ...[
    "Results were mixed.",
    "Design Thinking helps.",
    "Patient Health Questionnaire scores fell.",
    "AIMS scores fell.",
  ].map((text) => [text, text]),
])("%s is quoted as %s", (text, quoted) => expect(withoutLabel(text)).toBe(quoted));

test.each([
  ["IL-6", "IL6", true],
  ["IL6", "IL-6", true],
  ["TNF-α", "TNF-alpha", true],
  ["TNF alpha", "TNFα", true],
  ["tumour", "tumors", true],
  ["haemorrhage", "hemorrhage", true],
  ["inflammation", "inflammatory", true],
  ["IL-6", "IL-16", false],
  ["hypertension", "hyperglycaemia", false],
  ["interferon", "interleukin", false],
])("%s is found in %s: %s", (asked, written, found) => {
  const read = (title) => readRecord({ id: "a", title }).title;
  const { terms } = read(asked);
  expect(variantFinder(terms)(read(written)).size === terms.length).toBe(found);
});

test("a chosen scope narrows by the words that the question lacks", async () => {
  const { ask } = await asking({ records: [trial("Oslo"), trial("Lima", "Cherry juice in tophaceous gout")] });
  expect((await ask({ scope: "tophaceous gout" })).references.map(({ id }) => id)).toEqual(["Lima"]);
});

test("questions and unanswered clarifications can be deleted for good", async () => {
  const { ask, lumen } = await asking();
  const { id } = await ask();
  await ask({ question: "Do Dalmatians form urate stones?" });
  const waiting = await lumen.call("newProject", {
    project: "p",
    question: "recent advances in gout",
    sources: ["library:mine"],
  });
  expect(waiting.status).toBe("clarification_required");

  await expect(lumen.call("deleteQuestions", {})).rejects.toThrow(/either/);
  expect(await lumen.call("deleteQuestions", { question: id })).toEqual({ deleted: [QUESTION] });
  await expect(lumen.call("getBrief", { id })).rejects.toMatchObject({ code: "unknown-brief" });
  await expect(lumen.call("deleteQuestions", { question: QUESTION })).rejects.toMatchObject({
    code: "unknown-question",
  });
  expect((await lumen.call("deleteQuestions", { question: "Recent advances in gout?" })).deleted).toHaveLength(1);
  expect(await lumen.call("deleteQuestions", { all: true })).toEqual({ deleted: ["Do Dalmatians form urate stones?"] });
});
