import { createReadStream, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const QUESTION = "Is smartphone addiction associated with depression in adolescents?";
export const REASON = "A benchmark.";

async function countRis(path) {
  let count = 0;
  for await (const line of createInterface(createReadStream(path))) if (line.startsWith("ER  -")) count++;
  return count;
}

/**
 * The review, step by step. `call` is an operation with its input, `command` the same in a terminal, and `tool` its name
 * in MCP. `holds` checks the output. A `flat` step should take as long at any size. A step that `changes` the project
 * is taken in the terminal, untimed, when an interface does not offer it.
 */
export function featuresOf(inputs, folder) {
  const { size, duplicates, papers, records, library, exported, strategy, strategyFile, longFile, known, keys } =
    inputs;
  const long = readFileSync(longFile, "utf8");
  const project = "p";
  const knownKey = `library:big/${known[0]}`;
  const upload = (path) => ({ path });
  const download = (name, file, format, holds, full) => {
    const out = join(folder, file);
    const command = ["export", "-p", project, "--format", format, "--out", out, ...(full ? ["--full"] : [])];
    return { name, out, call: ["export", { project, format, full }], command, holds: () => holds(out) };
  };
  const isBundle = (path) => statSync(path).size > 50 * records;
  const [published, backup] = [join(folder, "published.gz"), join(folder, "full.gz")];
  return [
    {
      name: "Add a library",
      call: ["addLibrary", { name: "big", files: [upload(library)] }],
      command: ["library", "add", "big", library],
      holds: ({ added }) => added >= size,
      changes: true,
    },
    {
      name: "New project",
      call: ["newProject", { project, question: QUESTION, sources: ["library:big"], clarify: false }],
      command: ["new", QUESTION, "-p", project, "--source", "library:big", "--no-clarify"],
      tool: "new_project",
      holds: ({ status }) => status === "created",
      flat: true,
    },
    {
      name: "Lint",
      call: ["lint", { text: long }],
      command: ["lint", longFile],
      holds: ({ syntax, findings }) => syntax === "ovid" && findings.every(({ severity }) => severity !== "error"),
    },
    {
      name: "Translate",
      call: ["translate", { text: long, to: "scopus" }],
      command: ["translate", longFile, "--to", "scopus"],
      holds: ({ text }) => text.includes("W/"),
    },
    {
      name: "Line counts",
      call: ["lineCounts", { project, text: strategy }],
      command: ["lines", strategyFile, "-p", project],
      holds: ({ sources }) => JSON.stringify(sources).includes(`:${size}`),
    },
    {
      name: "Set the strategy",
      call: ["setStrategy", { project, text: strategy }],
      command: ["strategy", "set", strategyFile, "-p", project],
      tool: "set_strategy",
      holds: ({ changed }) => changed,
      flat: true,
    },
    {
      name: "Add known papers",
      call: ["addKnown", { project, ids: known }],
      command: ["known", "add", ...known, "-p", project],
      tool: "add_known_papers",
      holds: (output) => output.known.length === known.length,
      flat: true,
    },
    {
      name: "Test, with advice",
      call: ["test", { project }],
      command: ["test", "-p", project],
      tool: "test_search",
      holds: ({ results }) => results["library:big"].estimatedTotal === size,
    },
    {
      name: "Preview an edit",
      call: ["previewEdit", { project, edit: { kind: "require", clause: "sleep" } }],
      command: ["preview", "--and", "sleep", "-p", project],
      holds: ({ effect }) => effect.counts["library:big"].after > 0,
    },
    {
      name: "Papers to judge",
      call: ["nextToJudge", { project }],
      command: ["judge", "-p", project],
      holds: (output) => output.papers.length === 10,
    },
    {
      name: "Judge",
      call: ["judge", { project, judgements: [{ key: keys[0], relevant: true }] }],
      command: ["judge", "-p", project, "--relevant", keys[0]],
      holds: ({ judgedRelevant }) => judgedRelevant === 1,
      flat: true,
      changes: true,
    },
    {
      name: "Approve",
      call: ["approve", { project, reason: REASON }],
      command: ["approve", "--reason", REASON, "-p", project],
      holds: ({ approval }) => approval.mode === "full",
      flat: true,
      changes: true,
    },
    {
      name: "Run",
      call: ["run", { project }],
      command: ["run", "-p", project],
      tool: "run_search",
      holds: ({ complete, box }) => complete && box.papersFound.unique === size,
    },
    {
      name: "Import a tenth more",
      call: ["import", { project, source: "embase", files: [upload(exported)] }],
      command: ["import", exported, "--source", "embase", "-p", project],
      holds: ({ box }) => box.papersFound.unique === papers,
      changes: true,
    },
    {
      name: "Status",
      call: ["status", { project }],
      command: ["status", "-p", project],
      tool: "get_status",
      holds: ({ papersFound }) => papersFound.identified === records,
      flat: true,
    },
    {
      name: "Overlap of sources",
      call: ["summariseDuplicates", { project }],
      command: ["duplicates", "summary", "-p", project],
      holds: (output) => output.duplicates === duplicates,
    },
    {
      name: "Merged works",
      call: ["listWorks", { project, merged: true, limit: 20 }],
      command: ["duplicates", "merged", "-p", project],
      holds: ({ total }) => total === duplicates,
    },
    {
      name: "Split a work",
      call: ["splitWork", { project, records: [keys[1]] }],
      command: ["duplicates", "split", keys[1], "-p", project],
      holds: ({ papersFound }) => papersFound.unique === papers + 1,
      flat: true,
      changes: true,
    },
    {
      name: "Undo that",
      call: ["undo", { project }],
      command: ["undo", "-p", project],
      holds: ({ box }) => box.papersFound.unique === papers,
      flat: true,
      changes: true,
    },
    {
      name: "Papers, first page",
      call: ["listPapers", { project, limit: 20 }],
      command: ["papers", "-p", project],
      tool: "list_papers",
      holds: ({ total, items }) => total === papers && items.length === 20,
    },
    {
      name: "Papers, second page",
      call: ["listPapers", { project, offset: 20, limit: 20 }],
      command: ["papers", "--offset", "20", "-p", project],
      tool: "list_papers",
      holds: ({ items }) => items[0].position === 21,
      flat: true,
    },
    {
      name: "Papers, last page",
      call: ["listPapers", { project, offset: papers - 20, limit: 20 }],
      command: ["papers", "--offset", String(papers - 20), "-p", project],
      tool: "list_papers",
      holds: ({ items }) => items[19].position === papers,
      flat: true,
    },
    {
      name: "A known paper, whole",
      call: ["getPaper", { project, key: knownKey }],
      command: ["papers", knownKey, "-p", project],
      tool: "get_paper",
      holds: ({ provenance }) => provenance.length === 2,
      flat: true,
    },
    {
      name: "Themes",
      call: ["workOnStage", { project, stage: "synthesis" }],
      command: ["stage", "synthesis", "--work", "-p", project],
      tool: "work_on_stage",
      holds: ({ work }) => work.themes.length > 1,
    },
    download("Export as RIS", "papers.ris", "ris", async (path) => (await countRis(path)) === papers),
    {
      name: "Ask",
      call: ["ask", { question: QUESTION, sources: ["library:big"], clarify: false }],
      command: ["ask", QUESTION, "--source", "library:big", "--no-clarify"],
      tool: "ask",
      holds: ({ status, claims }) => status === "answered" && claims.length > 0,
    },
    {
      name: "Timeline",
      call: ["timeline", { project }],
      command: ["timeline", "-p", project],
      holds: ({ items }) => items.some(({ kind }) => kind === "approval"),
      flat: true,
    },
    download("Report", "report.md", "prisma-s", (path) =>
      readFileSync(path, "utf8").includes(papers.toLocaleString("en")),
    ),
    download("Bundle", "published.gz", "bundle", isBundle),
    {
      name: "Verify it",
      call: ["verifyBundle", { file: upload(published) }],
      command: ["verify", published],
      holds: ({ valid }) => valid,
    },
    download("Full bundle", "full.gz", "bundle", isBundle, true),
    {
      name: "Open it",
      call: ["openBundle", { file: upload(backup), project: "copy" }],
      command: ["open", backup, "-p", "copy"],
      holds: ({ papersFound }) => papersFound.unique === papers,
    },
  ];
}
