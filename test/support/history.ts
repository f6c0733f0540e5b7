import { buffer, text } from "node:stream/consumers";
import * as fc from "fast-check";
import { AGENT, writeJsonLines } from "./lumen.ts";

export const exportedText = async (lumen, input) => text((await lumen.call("export", input)).chunks);

export const exportedPapers = async (lumen, input = {}) =>
  (await exportedText(lumen, { format: "jsonl", ...input }))
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const upload = (bytes, name = "bundle.lumen.gz") => ({ name, base64: Buffer.from(bytes).toString("base64") });

export const bundleOf = async (lumen, input = {}) =>
  buffer((await lumen.call("export", { format: "bundle", ...input })).chunks);

/** Paper `n`, the same in every source. One in three fails `gout NEAR/1 diet`, and each cites two others. */
export const paper = (n) => ({
  id: `w${n}`,
  title: `Cohort ${n} on ${n % 2 ? "urate" : "gout"} in adults`,
  abstract: n % 3 ? "Gout diet was studied." : "Gout was studied for many years, as was diet.",
  year: 2000 + (n % 20),
  doi: `10.5555/paper.${n}`,
  pmid: String(1000 + n),
  references: [`w${(n * 7 + 1) % 40}`, `w${(n + 30) % 40}`],
});

export const papers = (from, to) => Array.from({ length: to - from }, (_, at) => paper(from + at));

/** A reply that is not tried again. */
export const REFUSED = { status: 400, body: "Refused" };

const STRATEGIES = ["gout* NEAR/1 diet*", "title:urate", "gout", "title:gout AND year:2006.."];
const IMPORTS = [
  { source: "embase", searchedOn: "2024-01-05" },
  { source: "embase", searchedOn: "2024-02-05", query: "gout:ti" },
  { source: "ovid", database: "APA PsycInfo", searchedOn: "2024-01-05", hits: 30 },
  { source: "ovid", database: "MEDLINE" },
  { source: "pubmed", searchedOn: "2024-01-05" },
  { source: "WHO ICTRP" },
  { source: "websites" },
];

/** Each takes a Lumen with project "p" over `library:mine` and a PubMed stand-in, and a number that varies it. */
const STEPS = {
  test: (lumen) => lumen.call("test", { advice: false }),
  edit: (lumen, n) => lumen.call("setStrategy", { text: STRATEGIES[n % STRATEGIES.length] }),
  budget: (lumen, n) => lumen.call("editPlan", { budget: { maxRecords: 5 + n } }),
  undo: (lumen) => lumen.call("undo", {}),
  async shortRun(lumen) {
    await lumen.call("approve", { shortRun: true });
    await lumen.call("run", { skipTest: true });
  },
  async run(lumen) {
    await lumen.call("approve", { reason: "As planned" });
    await lumen.call("run", { skipTest: true });
  },
  async brokenRun(lumen, n, pubmed) {
    pubmed.fail(REFUSED, { after: n % 2 });
    await STEPS.run(lumen).finally(() => pubmed.recover());
  },
  resume: (lumen) => lumen.call("run", { skipTest: true }),
  async update(lumen, n) {
    await lumen.libraries.add("mine", [writeJsonLines(papers(40 + n, 43 + n))]);
    await lumen.call("approve", { reason: "Monthly", standing: true });
    await lumen.call("update", { skipTest: true });
  },
  import: (lumen, n) =>
    lumen.call("import", { ...IMPORTS[n % IMPORTS.length], files: [writeJsonLines(papers(n, n + 3 + (n % 5)))] }),
  async withdraw(lumen, n) {
    const { items } = await lumen.call("listReceipts", { purposes: ["import"] });
    if (items.length > 0)
      await lumen.call("withdrawSearch", { receipt: items[n % items.length].id, reason: "Wrong file" });
  },
  async withdrawRun(lumen, n) {
    const { items } = await lumen.call("listReceipts", {
      purposes: ["search", "short-run", "update", "citations", "reported"],
    });
    if (items.length > 0) await lumen.call("withdrawSearch", { receipt: items[n % items.length].id });
  },
  async citations(lumen, n) {
    const { proposal } = await lumen.call("planCitations", { seeds: [`w${n % 40}`], sources: ["library:mine"] });
    await lumen.call("approve", { proposal: proposal.hash });
    await lumen.call("runCitations", { proposal: proposal.hash });
  },
  exact: (lumen) => lumen.call("applyExact", {}),
  async merge(lumen, n) {
    const { items } = await lumen.call("listWorks", {});
    if (items.length > 1)
      await lumen.call("decidePair", { pair: [items[0].id, items[1 + (n % (items.length - 1))].id], same: true });
  },
  tool: (lumen, n) =>
    lumen.call("searchRecap", { database: "tool:web", query: `gout ${n % 2}`, records: papers(n, n + 4) }, AGENT),
  gap: (lumen) => lumen.ask({ project: "p", question: "Gout and diet?", sources: ["library:mine"], clarify: false }),
};

export const anyHistory = fc.array(
  fc.tuple(fc.constantFrom(...Object.keys(STEPS), "run", "import", "exact"), fc.nat(48)),
  {
    minLength: 4,
    maxLength: 12,
    size: "max",
  },
);

/** What a user meets who takes a step at the wrong time. */
const REFUSALS = [
  "nothing-to-undo",
  "approval-required",
  "reason-required",
  "nothing-to-update",
  "nothing-widened",
  "details-differ",
  "unknown-search",
  "run-unfinished",
];

export async function liveThrough(lumen, pubmed, history) {
  await lumen.libraries.add("mine", [writeJsonLines(papers(0, 40).filter((_, n) => n % 3 || n > 30 || n === 0))]);
  const sources = ["pubmed", "library:mine", "embase"];
  await lumen.call("newProject", { project: "p", question: "Gout?", sources, strategy: STRATEGIES[0], clarify: false });
  for (const [step, n = 0] of history) {
    await STEPS[step](lumen, n, pubmed).catch((error) => {
      if (![...REFUSALS, "seeds-not-found"].includes(error.code)) throw error;
    });
  }
}
