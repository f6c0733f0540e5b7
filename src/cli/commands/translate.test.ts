import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { terminal } from "../../../test/support/cli.ts";
import { startStandIn } from "../../../test/support/stand-ins/start.ts";

test("translate prints the query alone on stdout, and its losses on stderr", async () => {
  const { code, stdout, stderr } = await terminal().lumen("translate", "--to", "pubmed", "-q", "(knee* adj2 pain).ti.");
  expect([code, stdout]).toEqual([0, "knee*[ti] AND pain[ti]\n"]);
  expect(stderr).toMatch(/Read as Ovid.*Broader.*1:1 .*proximity-widened/s);
});

test("a malformed strategy is wrong input", async () => {
  const { code, json } = await terminal().lumen("translate", "--to", "ovid", "-q", "(a[ti]", "--json");
  expect([code, json.text, json.diagnostics.at(-1).code]).toEqual([2, null, "unbalanced-bracket"]);
});

test("--check-headings finds retired and unknown headings", async () => {
  const pubmed = await startStandIn("pubmed", {
    records: [],
    thesaurus: [["Gout"], ["Biomarkers", "Biological Markers"]],
  });
  const query = 'Gout[mh] OR "Biological Markers"[mh] OR Zzz[mh] OR gout*[tiab]';
  const { json } = await terminal(pubmed.env).lumen("lint", "-q", query, "--check-headings", "--json");
  expect(json.findings.map(({ message }) => message)).toEqual([
    "“Biological Markers” is not a heading itself: MeSH now uses “Biomarkers”.",
    "“Zzz” was not found in MeSH.",
  ]);
});

test("lint fails on a warning, and --fix mends the file", async () => {
  const { lumen, folder } = terminal();
  const file = join(folder, "search.txt");
  writeFileSync(file, "gout*[tiab] or podagra[tiab]\n");
  const before = await lumen("lint", file);
  expect(before.code).toBe(1);
  expect(before.stdout).toMatch(/Boolean and proximity operators.*1:13.*self-check/s);
  expect((await lumen("lint", file, "--fix")).code).toBe(0);
  expect(readFileSync(file, "utf8")).toBe("gout*[tiab] OR podagra[tiab]\n");
});
