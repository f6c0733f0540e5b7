import { expect, test } from "vitest";
import { asking } from "../../../test/support/asking.ts";
import { terminal } from "../../../test/support/cli.ts";
import { libraryProject, writeJsonLines } from "../../../test/support/lumen.ts";
import { misbehave } from "../../../test/support/model-stand-in.ts";
import { topical } from "../../../test/support/topical-records.ts";
import { findCues } from "./cues.ts";

/** Made-up records, one to a line: year, title and abstract. */
const corpus = (lines) =>
  lines
    .trim()
    .split("\n")
    .map((line, index) => {
      const [year, title, abstract] = line.trim().split("|");
      return { id: `r${index}`, year: Number(year), title, abstract };
    });

const PRESIDENT = corpus(`
  2016|蔡英文就職演說中的兩岸政策|蔡英文於2016年就任總統，兩岸政策主張維持現狀。
  2019|蔡英文政府兩岸政策的轉折|兩岸政策在香港抗議後轉趨強硬。
  2022|蔡英文的兩岸政策與國防|兩岸政策與國防預算同步調整。
  2025|回顧蔡英文的兩岸政策|蔡英文於2024年卸任，學者對其兩岸政策評價不一。
  2026|蔡英文兩岸政策的遺產|繼任者延續了蔡英文的兩岸政策。`);
const CHIPS = corpus(`
  2022|美國晶片法案通過|晶片法案補貼設廠。
  2023|美國晶片法案的補貼條件|晶片法案限制赴中國投資。
  2023|歐盟晶片法案生效|晶片法案目標是提高市占率。
  2024|歐洲晶片法案的成效|晶片法案吸引設廠。
  2023|台灣版晶片法案三讀|晶片法案提供研發抵減。`);
const AI = corpus(`
  2023|AI 醫療影像的發展|AI 協助醫師判讀醫療影像，改善診斷。
  2024|AI 在醫療診斷的發展|醫院以 AI 判讀影像，醫師診斷更快。
  2024|醫療 AI 與診斷責任|醫師採用 AI 影像診斷的醫療責任。
  2023|AI 監管立法的發展|各國政府立法監管 AI，保護隱私。
  2024|AI 發展與隱私監管|政府以立法與監管回應隱私風險。
  2025|AI 立法與政府監管|隱私與監管是 AI 立法的重點。`);
const GOVERNANCE = corpus(`
  2021|ML governance and public policy|Regulators debate policy and legislation for ML governance.
  2022|Policy options for ML governance|Legislation gives regulators power; policy lags behind.
  2023|Legislation for ML governance|Regulators need policy that legislation can enforce.
  2021|ML governance by drift monitoring|Monitoring detects drift in production pipelines.
  2022|Monitoring pipelines for ML governance|Drift alerts and monitoring keep production pipelines sound.
  2023|ML governance in production|Production monitoring finds drift across pipelines.`);

test.each([
  ["蔡英文的兩岸政策", PRESIDENT, "time", [/任內.*2016 至 2024/, /評價.*2024 及以後/]],
  ["AI 發展", AI, "scope", [/醫療|診斷/, /監管|立法/]],
  ["晶片法案", CHIPS, "entity", [/美國/, /歐盟/, /台灣/]],
  ["ML governance", GOVERNANCE, "scope", [/policy/, /monitoring/]],
  ["Recent advances in drift monitoring", GOVERNANCE, "time", [/since 20/, /any time/]],
])("%s is asked about, with options from the records", async (question, records, type, expected) => {
  const { ask, notices } = await asking({ records });
  const { status, clarification, receipts } = await ask({ question });
  expect([status, clarification.type]).toEqual(["clarification_required", type]);
  const labels = clarification.options.map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(expected.map((pattern) => expect.stringMatching(pattern))));
  expect(labels.length).toBeLessThanOrEqual(4);
  expect(clarification.options.every(({ examples }) => examples.length > 0)).toBe(true);
  expect(notices.at(-1)).toEqual({ type: "clarification_required", clarification });
  expect(receipts).toMatchObject([{ purpose: "preview" }]);
  expect((await ask({ question, clarify: false })).status).toBe("answered");
});

test.each([
  ["Merkel's energy policy", ["time"]],
  ["馬英九的經濟政策", ["time"]],
  ["the Clean Air Act", ["entity"]],
  ["Tell me about Mercury", ["entity", "scope"]],
  ["2024年11月台積電高雄廠新聞", []],
  ["Germany's renewable energy policy", []],
  ["高雄市的大眾運輸政策", []],
  ["the UK Clean Air Act", []],
  ["Who founded Columbia?", ["entity"]],
  ["What causes obesity?", []],
  ["Gout treatment", []],
  ["Is aspirin safe?", []],
  ["Smartphones and sleep", []],
  ["Statins since 2018", []],
  ["metformin PCOS", []],
  ["Most gout is inherited", []],
  ["What regulates autophagy?", []],
  ["What is the best treatment for gout?", []],
  ["What is the most common cancer?", ["scope"]],
])("the wording of %s suggests %j", (question, types) => {
  expect(findCues(question).map(({ type }) => type)).toEqual(types);
});

test("an ambiguous wording that the records do not bear out is no interruption", async () => {
  const { ask } = await asking({ records: CHIPS.slice(0, 2) });
  expect((await ask({ question: "晶片法案" })).status).toBe("answered");
});

test("a sample that fails is not taken for a clear question", async () => {
  const { lumen } = await asking();
  const { box } = await lumen.call("newProject", { project: "p", question: "ML governance", sources: ["openalex"] });
  expect(JSON.stringify(box)).toContain("may be ambiguous");
});

test("a chosen option is honoured by every search, and never asked for again", async () => {
  const { ask } = await asking({ records: CHIPS });
  const { clarification } = await ask({ question: "晶片法案" });
  const { parameters } = clarification.options.find(({ label }) => label.includes("歐盟"));
  for (const request of [{ question: "晶片法案", ...parameters }, { question: " 晶片法案？" }]) {
    const brief = await ask(request);
    expect(brief.references.map(({ id }) => id).sort()).toEqual(["r2", "r3"]);
    expect(brief.receipts.every(({ query }) => query.includes("歐盟"))).toBe(true);
  }
});

test.each([
  ["2", { timeRange: { from: "2024" } }, ["r3", "r4"]],
  ["2018-2022", { timeRange: { from: "2018", to: "2022" } }, ["r1", "r2"]],
  ["國防", { scope: "國防", timeRange: {} }, ["r2"]],
  ["Skip", { timeRange: {} }, ["r0", "r1", "r2", "r3", "r4"]],
])("the answer %s stands until another is given", async (answer, parameters, cited) => {
  const { ask } = await asking({ records: PRESIDENT });
  const question = "蔡英文的兩岸政策";
  await ask({ question });
  await ask({ question, answer: "1" });
  for (const brief of [await ask({ question, answer }), await ask({ question })]) {
    expect([brief.parameters, brief.references.map(({ id }) => id).sort()]).toEqual([parameters, cited]);
  }
});

test("a work that has the scope's words but not the question's is not quoted", async () => {
  const records = [
    ...GOVERNANCE,
    { id: "ice", title: "Drift monitoring", abstract: "Monitoring shows the drift of sea ice." },
  ];
  const brief = await (await asking({ records })).ask({ question: "ML governance", scope: "drift monitoring" });
  expect(brief.references.map(({ id }) => id).sort()).toEqual(["r3", "r4", "r5"]);
});

test("a date limit given for one call does not outlast it", async () => {
  const { ask } = await asking();
  await ask({ timeRange: { from: "2020" } });
  expect((await ask()).parameters.timeRange).toEqual({});
});

test("a model may propose the options; when it fails they come from the records", async () => {
  const options = ["policy", "monitoring"].map((words) => ({ label: `About ${words}`, from: null, to: null, words }));
  const script = [{ type: "scope", question: "Which?", options }, misbehave.text("Hmm")];
  const { ask, model } = await asking({ records: GOVERNANCE, script });
  expect((await ask({ question: "ML governance" })).clarification).toMatchObject({
    basis: "model",
    options: [
      { parameters: { scope: "policy" }, examples: [expect.stringMatching(/policy/i), expect.any(String)] },
      {},
    ],
  });
  expect(await ask({ question: "ML governance" })).toMatchObject({
    clarification: { basis: "sample" },
    warnings: [{ code: "model-fallback" }],
  });
  await ask({ question: "Does monitoring detect drift in production pipelines?" });
  expect(model.requests[2].system).toContain("Analyst");
});

test("in a terminal with nobody to answer, ask and new exit 3 with the options", async () => {
  const { lumen } = terminal();
  await lumen("library", "add", "mine", writeJsonLines(GOVERNANCE));
  const asked = await lumen("ask", "ML governance", "-s", "library:mine");
  expect([asked.code, asked.stdout]).toEqual([3, expect.stringMatching(/1\. .*2\. .*--answer/s)]);

  const words = ["new", "ML governance", "-p", "p", "-s", "library:mine", "--json"];
  const waiting = await lumen(...words);
  expect([waiting.code, waiting.json.status]).toEqual([3, "clarification_required"]);
  const number = waiting.json.clarification.options.findIndex(({ label }) => label.includes("monitoring")) + 1;
  expect((await lumen(...words, "--answer", String(number))).code).toBe(0);
  expect((await lumen("test", "--json")).json.results["library:mine"].estimatedTotal).toBe(3);
  const inProject = await lumen("ask", "ML governance", "-p", "p", "-s", "library:mine", "--json");
  expect([inProject.code, inProject.json.parameters.scope]).toEqual([0, expect.stringContaining("monitoring")]);
});

test("a new project takes its dates from the question, and searches the rest", async () => {
  const { lumen } = await asking();
  const input = { project: "p", question: "Cherry juice for gout in 2018-2022", sources: ["library:mine"] };
  const { plan } = await lumen.call("newProject", input);
  expect(plan.limits).toMatchObject({ from: "2018", to: "2022" });
  expect(plan.strategy).not.toContain("2018");
});

test("a chosen reading keeps its whole cluster, and none of the other", async () => {
  const planet = topical("a", 30, ["mercury", "planet", "orbit", "crater", "spacecraft", "magnetosphere"]);
  const metal = topical("b", 30, ["mercury", "fish", "toxicity", "methylmercury", "exposure", "sediment"]);
  const lumen = await libraryProject([...planet, ...metal]);
  const start = { question: "Tell me about Mercury", sources: ["library:mine"] };
  const { options } = (await lumen.call("newProject", { project: "q", ...start })).clarification;
  expect(options).toHaveLength(2);
  for (const [index, { parameters }] of options.entries()) {
    await lumen.call("newProject", { project: `q${index}`, ...start, ...parameters });
    const { samplePapers } = (await lumen.call("test", { project: `q${index}` })).results["library:mine"];
    expect([samplePapers.length, new Set(samplePapers.map(({ id }) => id[0])).size]).toEqual([30, 1]);
  }
});
