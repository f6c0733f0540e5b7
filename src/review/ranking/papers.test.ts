import { expect, test } from "vitest";
import { libraryProject } from "../../../test/support/lumen.ts";
import { DIET, SURGERY, topical } from "../../../test/support/topical-records.ts";
import { openLumen } from "../../open-lumen.ts";
import { linksOf } from "./links.ts";

async function searched(records) {
  const lumen = await libraryProject(records, { strategy: "gout OR cherr*" });
  await lumen.call("test", {});
  await lumen.call("approve", {});
  await lumen.call("run", {});
  return lumen;
}
const records = (cited = () => ({})) => [
  ...topical("s", 170, SURGERY, (n) => ({ citedByCount: n % 7 })),
  ...topical("d", 30, DIET, cited),
];
const idsOf = ({ items }) => items.map(({ key }) => key.split("/")[1]);

test("every order lists every paper once, across pages", async () => {
  const lumen = await searched(records());
  for (const order of ["relevance", "newest", "oldest", "citations", "title"]) {
    const pages = await Promise.all(
      [0, 70, 140].map((offset) => lumen.call("listPapers", { order, offset, limit: 70 })),
    );
    expect(new Set(pages.flatMap(idsOf)).size).toBe(200);
    expect(pages.map(({ nextOffset }) => nextOffset)).toEqual([70, 140, null]);
  }
  const facts = async (order) =>
    (await lumen.call("listPapers", { order, limit: 200 })).items.map((each) => each.facts);
  expect((await facts("newest"))[0].year).toBe(2023);
  expect((await facts("citations")).map(({ citations }) => citations).slice(169, 171)).toEqual([0, null]);
});

test("known papers lead, their like follow with a reason, and a judgement moves a paper until it is undone", async () => {
  const lumen = await searched(records());
  await lumen.call("addKnown", { ids: ["d1", "10.5555/d.2", "d3"] });
  const list = () => lumen.call("listPapers", { limit: 200 });
  const before = await list();
  expect(before.items.slice(0, 3).map(({ judgement }) => judgement)).toEqual(["known", "known", "known"]);
  expect(
    idsOf(before)
      .slice(0, 30)
      .every((id) => id.startsWith("d")),
  ).toBe(true);
  const { key, matchedTerms, reason, confidence } = before.items[3];
  expect([matchedTerms[0], confidence === "unknown"]).toEqual(["gout", false]);
  expect(reason).toContain("Near the relevant paper");

  await lumen.call("judge", { judgements: [{ key, relevant: false }] });
  expect((await list()).items.at(-1)).toMatchObject({ key, judgement: "not-relevant", position: 200 });
  await lumen.call("undo", {});
  expect(await list()).toEqual(before);
});

test("citations play no part in the order, but a top that leans on them is pointed out", async () => {
  const [plain, cited] = await Promise.all(
    [records(), records((n) => ({ citedByCount: 500 + n }))].map(async (each) =>
      (await searched(each)).call("listPapers", {}),
    ),
  );
  expect(idsOf(cited)).toEqual(idsOf(plain));
  expect([plain.warnings.length, cited.warnings.length]).toEqual([0, 1]);
});

test("a paper comes with each of its records, its trail and its retraction", async () => {
  const [first] = topical("d", 1, DIET);
  const lumen = await searched([...records(), { ...first, id: "again", retracted: true }]);
  const paper = await lumen.call("getPaper", { key: "library:mine/again" });
  expect(paper.records.map(({ record }) => record.id).sort()).toEqual(["again", "d0"]);
  expect(paper.retracted).toBe(true);
  expect(paper.provenance[0]).toMatchObject({
    question: "Does diet prevent gout?",
    source: "library:mine",
    planVersion: 1,
  });
  await expect(lumen.call("getPaper", { key: "library:mine/none" })).rejects.toMatchObject({ code: "unknown-paper" });
});

test("only web addresses become links", () => {
  expect(linksOf({ id: "a", url: "javascript:alert(1)", fullTextUrl: "file:///a" }, undefined)).toEqual({
    page: null,
    openCopy: null,
    resolver: null,
  });
  expect(linksOf({ id: "a", doi: "10.1002/a<b>#c" }, undefined).page).toBe("https://doi.org/10.1002/a%3Cb%3E%23c");
});

test("another process gives the top of a long list without ranking again, until a judgement changes it", async () => {
  const lumen = await searched([...topical("s", 900, SURGERY), ...topical("d", 100, DIET)]);
  async function anew(name, input) {
    const other = openLumen({ home: lumen.home });
    const notices = [];
    const output = await other.call(name, input, { onNotice: (notice) => notices.push(notice) });
    await other.close();
    return { output, ranked: notices.length > 0 };
  }
  const page = { offset: 150, limit: 50 };
  const output = await lumen.call("listPapers", page);
  expect(await anew("listPapers", page)).toEqual({ output, ranked: false });
  const { key } = output.items[0];
  expect(await anew("getPaper", { key })).toEqual({ output: await lumen.call("getPaper", { key }), ranked: false });
  for (const request of [{ offset: 190 }, { order: "newest" }, { title: "wound" }])
    expect(await anew("listPapers", request)).toEqual({
      output: await lumen.call("listPapers", request),
      ranked: true,
    });

  await lumen.call("judge", { judgements: [{ key, relevant: true }] });
  expect(await anew("listPapers", { limit: 1 })).toMatchObject({ output: { items: [{ key }] }, ranked: true });
});

test("a ranking hears a cancellation, and a call that shared it still gets its page", async () => {
  const lumen = await searched(topical("s", 800, SURGERY));
  const cancel = new AbortController();
  const onNotice = () => setImmediate(() => cancel.abort());
  const cancelled = lumen.call("listPapers", {}, { signal: cancel.signal, onNotice });
  const other = lumen.call("listPapers", {});
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
  expect((await other).total).toBe(800);
});
