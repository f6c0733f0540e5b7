import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { terminal } from "../../test/support/cli.ts";
import { recordedBody } from "../../test/support/recordings.ts";
import { serve } from "../../test/support/stand-ins/server.ts";

/** The two recorded pages of one search as a single reply, and the records of both. */
function answer({ path }) {
  if (path.endsWith("efetch.fcgi")) return { body: recordedBody("pubmed", "efetch-batch.xml") };
  const [, laterIds] = recordedBody("pubmed", "esearch-page-2-last.xml").match(/<IdList>(.*)<\/IdList>/s);
  return { body: recordedBody("pubmed", "esearch-page-1.xml").replace("</IdList>", `${laterIds}$&`) };
}

test("the command line tests, runs and exports a PubMed search over recorded replies", async () => {
  const pubmed = await serve({ id: "pubmed", answer });
  onTestFinished(pubmed.close);
  const { lumen, folder } = terminal(pubmed.env);
  await lumen(
    "new",
    "What did Science publish on breast cancer?",
    "--project",
    "p",
    "--source",
    "pubmed",
    "--no-clarify",
  );
  writeFileSync(join(folder, "strategy.txt"), 'science[ta] AND "breast cancer"[tiab] AND 2008[dp]');
  expect((await lumen("strategy", "set", "strategy.txt", "--syntax", "pubmed")).code).toBe(0);

  expect((await lumen("test", "--json")).json.results.pubmed).toMatchObject({ status: "ok", estimatedTotal: 6 });
  expect((await lumen("run", "--json")).code).toBe(3);
  await lumen("approve", "--reason", "One journal and one year");
  const { code, json } = await lumen("run", "--json");
  expect([code, json.receipts]).toMatchObject([
    0,
    [{ database: "pubmed", status: "ok", resultsCount: 6, retrieved: 6, reading: expect.stringMatching(/science/i) }],
  ]);
  expect(pubmed.requests.at(-2).params.term).toBe(json.receipts[0].query);
  expect((await lumen("export", "--format", "ris")).stdout).toContain("10.1126/science.1165395");

  pubmed.fail({ status: 429, body: recordedBody("pubmed", "error-rate-limit.json") });
  writeFileSync(join(folder, "strategy.txt"), "cancer");
  await lumen("strategy", "set", "strategy.txt");
  expect((await lumen("test", "--json")).json.results.pubmed).toMatchObject({ status: "failed", estimatedTotal: null });
});
