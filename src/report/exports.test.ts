import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { bundleOf, liveThrough, papers, REFUSED, upload } from "../../test/support/history.ts";
import { testLumen } from "../../test/support/lumen.ts";
import { startStandIn } from "../../test/support/stand-ins/start.ts";
import { BRIEF_FORMATS } from "../research/request.ts";
import { RECORD_FORMATS } from "../works/formats/write.ts";
import { REPORT_FORMATS } from "./formats.ts";

const UNWORDED = /.{0,60}(\[object\W+Object|"say"|"onScreen").{0,60}/;

async function textOf({ chunks }) {
  const bytes = await buffer(chunks);
  const isZip = bytes.subarray(0, 2).toString() === "PK";
  return (isZip ? Object.values(unzipSync(bytes)) : [bytes]).map((file) => strFromU8(file)).join("\n");
}

test("nothing that people read holds a phrase that was not put into words", { timeout: 60_000 }, async () => {
  const pubmed = await startStandIn("pubmed", { records: papers(0, 30) });
  const lumen = testLumen({ settings: pubmed.settings });
  await liveThrough(lumen, pubmed, [["shortRun"], ["import", 3], ["import", 5], ["withdraw"], ["run"], ["exact"]]);
  await lumen.call("setStrategy", { text: "1. gout* NEAR/1 diet*\n2. title:urate\n3. #1 AND #2" });
  await lumen.call("editPlan", { limits: { from: "2003" } });
  await lumen.call("addKnown", { ids: ["10.5555/paper.4", "10.5555/paper.1", "10.5555/absent"] });
  const tested = await lumen.call("test", {});
  await lumen.call("test", { apply: 1 });
  pubmed.fail(REFUSED, { times: 1000 });
  await lumen.call("approve", { reason: "As planned" });
  await lumen.call("run", {});
  const sources = ["pubmed", "library:mine"];
  const brief = await lumen.ask({ project: "p", question: "Gout and diet?", sources, clarify: false });

  const bundle = await bundleOf(lumen);
  const texts = {
    // The entries above it are the journal's own, whose hashes cover their phrases.
    bundledReport: gunzipSync(bundle).toString().split("\n").at(-3),
    verification: JSON.stringify(await lumen.call("verifyBundle", { file: upload(bundle) })),
    tested: JSON.stringify(tested),
    timeline: JSON.stringify(await lumen.call("timeline", {})),
    report: JSON.stringify(await lumen.call("getReport", {})),
  };
  for (const format of [...REPORT_FORMATS, ...RECORD_FORMATS])
    texts[format] = await textOf(await lumen.call("export", { format }));
  for (const format of BRIEF_FORMATS)
    texts[`brief ${format}`] = await textOf(await lumen.call("exportBrief", { id: brief.id, project: "p", format }));

  expect(
    Object.entries(texts).flatMap(([name, text]) => (UNWORDED.test(text) ? [[name, UNWORDED.exec(text)[0]]] : [])),
  ).toEqual([]);
  for (const said of ["failed, so its number of hits is unknown", "Not searched as written", "was withdrawn", "bias."])
    expect(texts.bundledReport).toContain(said);
  expect(texts.timeline).toContain("Accepted a rule's suggestion");
  expect(texts.verification).toContain('"valid":true');
  expect(texts["brief markdown"]).toContain("The search of PubMed failed");
});
