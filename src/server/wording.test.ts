import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { terminal } from "../../test/support/cli.ts";
import { madeUpRecords, writeJsonLines } from "../../test/support/lumen.ts";
import { allEventsOf, startServer } from "../../test/support/server.ts";
import { chinesePhrases } from "../../web/messages/chinese-phrases.ts";
import { wordPhrase } from "../../web/messages/word-phrase.ts";
import { inEnglish, isPhrase } from "../base/phrase.ts";
import { operationPath } from "../operations/path.ts";

const P = { project: "p" };
const PHRASES = { Prefer: "phrases" };
const STREAM = { Accept: "text/event-stream" };
const files = () => [
  { name: "mine.jsonl", base64: readFileSync(writeJsonLines(madeUpRecords(150))).toString("base64") },
];

const inChinese = (prose) => wordPhrase(prose, chinesePhrases);

/** PubMed is at a closed port in every test, so a search of it fails. */
async function serverWithProject(sources) {
  const server = await startServer(terminal());
  const call = async (name, input, headers) => (await server.post(operationPath(name), input, headers)).json();
  await call("addLibrary", { name: "mine", files: files() });
  await call("newProject", { ...P, question: "gout", sources, clarify: false });
  return { ...server, call };
}

test("a failed source's receipt is in English, in JSON and in a stream, unless phrases are asked for", async () => {
  const { call, post, request } = await serverWithProject(["pubmed"]);
  await call("approve", P);
  const events = await allEventsOf(await post("/api/run", { ...P, skipTest: true }, STREAM));
  const [receipt] = events.at(-1).result.receipts;
  expect(receipt).toMatchObject({
    status: "failed",
    failure: { kind: "unavailable", message: expect.stringContaining("PubMed") },
    warnings: [receipt.failure.message],
    next: expect.stringContaining("The same `lumen run` resumes where it stopped."),
  });
  expect(events).toContainEqual(expect.objectContaining({ type: "progress", message: "Searching PubMed" }));
  expect((await call("listReceipts", P)).items).toEqual([receipt]);

  const [phrased] = (await call("listReceipts", P, PHRASES)).items;
  expect(inEnglish(phrased)).toEqual(receipt);
  for (const text of [phrased.failure.message, ...phrased.warnings, phrased.delta, phrased.next]) {
    expect(isPhrase(text)).toBe(true);
    expect(inChinese(text)).toMatch(/。$/);
    expect(inChinese(text)).not.toContain("lumen ");
  }
  const replayed = await allEventsOf(await request(`/api/jobs/${events[0].job}/events`, { headers: PHRASES }));
  expect(replayed.at(-1).result.receipts).toEqual([phrased]);
  expect(inEnglish(replayed)).toEqual(events);
});

test("what is wrong with an input can be said in Chinese", async () => {
  const { call } = await serverWithProject(["library:mine"]);
  const input = { ...P, limits: { from: "March" }, budget: { maxRecords: 0 } };
  expect((await call("editPlan", input)).detail).toBe(
    "limits.from: Write a date as 2020, 2020-03 or 2020-03-31; budget.maxRecords: Too small: expected number to be >=1.",
  );
  expect(inChinese((await call("editPlan", input, PHRASES)).detail)).toBe(
    "limits.from：日期請寫成 2020、2020-03 或 2020-03-31 的格式；budget.maxRecords：不得小於 1。",
  );
});

test("assumptions that are sent back in English stay Lumen's own, and can be removed", async () => {
  const { call } = await serverWithProject(["library:mine"]);
  const before = await call("status", P, PHRASES);
  const [sources, dates, ...others] = inEnglish(before.searchAssumptions);
  const same = await call("editBox", { ...P, assumptions: [sources, dates, ...others] });
  expect([same.seq, same.changed]).toEqual([before.seq, []]);

  await call("editBox", { ...P, assumptions: ["只限成人", dates] });
  const kept = (await call("status", P, PHRASES)).searchAssumptions;
  expect(kept).toEqual(["只限成人", before.searchAssumptions[1]]);
  await call("editPlan", { ...P, limits: { from: "2020" } });
  const box = await call("status", P, PHRASES);
  expect(box.searchAssumptions.map(inChinese)).toEqual(["只限成人", "出版日期自 2020 起。"]);
  expect(box.changed).toContain("searchAssumptions");
});

test("the outputs of a whole review meet their published schemas", async () => {
  const { call, request } = await serverWithProject(["library:mine", "scopus"]);
  const { paths } = await (await request("/openapi.json")).json();
  const schemaOf = (name) =>
    z.fromJSONSchema(paths[operationPath(name)].post.responses[200].content["application/json"].schema);
  const steps = [
    ["newProject", { project: "q", question: "Does diet ease gout?", sources: ["library:mine"], clarify: false }],
    ["addKnown", { ...P, ids: ["10.1000/absent"] }],
    ["editBox", { ...P, advisedRange: { low: 1, high: 20 } }],
    ["test", P],
    ["getTest", P],
    ["listTests", P],
    ["previewEdit", { ...P, text: "gout AND absent" }],
    ["lineCounts", { ...P, text: "1. gout\n2. #1 AND #9" }],
    ["nextToJudge", P],
    ["setStrategy", { ...P, text: "gout[tiab] OR podagra[mh]" }],
    ["undo", P],
    ["planHistory", P],
    ["previewPlan", P],
    ["approve", { ...P, reason: "A small library." }],
    ["planSearch", P],
    ["run", { ...P, skipTest: true }],
    ["import", { ...P, source: "scopus", files: files() }],
    ["searchRecap", { ...P, database: "web", query: "gout", total: 0 }],
    ["status", P],
    ["listReceipts", P],
    ["listPapers", P],
    ["listWorks", P],
    ["summariseDuplicates", P],
    ["listThemes", P],
    ...["scoping", "retrieval", "synthesis", "validation"].map((stage) => ["workOnStage", { ...P, stage }]),
    ["ask", { question: "What helps gout?", sources: ["library:mine"], clarify: false }],
    ["getReport", P],
    ["timeline", P],
    ["lint", { text: "gout and (urate" }],
    ["translate", { text: "gout adj3 diet.ti,ab.", to: "pubmed" }],
    ["listSources", {}],
    ["doctor", { sources: ["library:mine"] }],
  ];
  for (const [name, input] of steps) {
    const output = await call(name, input);
    expect.soft(output.detail, name).toBeUndefined();
    expect.soft(schemaOf(name).safeParse(output).error?.issues, name).toBeUndefined();
    expect.soft(JSON.stringify(output), name).not.toMatch(/"say":\[|\[object Object\]/);
  }
  expect(schemaOf("status").safeParse(await call("status", P, PHRASES)).success).toBe(false);
});
