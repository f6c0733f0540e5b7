import { Command } from "commander";
import { VERSION } from "../base/version.ts";

type Define = (command: Command) => void;
type Commands = Record<string, [summary: string, load: () => Promise<Define>]>;

// Only the command that was named is loaded, which keeps start-up short.
const GROUPS: Record<string, Commands> = {
  "The main job:": {
    new: ["Start a project from a research question", async () => (await import("./commands/new.ts")).defineNew],
    strategy: ["Show or set the search strategy", async () => (await import("./commands/strategy.ts")).defineStrategy],
    plan: [
      "Preview the plan, or change its sources and limits",
      async () => (await import("./commands/plan.ts")).definePlan,
    ],
    known: ["Name papers that the search ought to find", async () => (await import("./commands/known.ts")).defineKnown],
    test: [
      "Count the plan in every source, and suggest edits",
      async () => (await import("./commands/test.ts")).defineTest,
    ],
    judge: ["Mark sampled papers relevant or not", async () => (await import("./commands/judge.ts")).defineJudge],
    preview: [
      "Measure an edit of your own before making it",
      async () => (await import("./commands/preview.ts")).definePreview,
    ],
    approve: ["Approve one run of the exact plan", async () => (await import("./commands/gate.ts")).defineApprove],
    decline: [
      "Turn down a waiting plan, or withdraw an approval",
      async () => (await import("./commands/gate.ts")).defineDecline,
    ],
    run: ["Retrieve every hit of the approved plan", async () => (await import("./commands/gate.ts")).defineRun],
    import: [
      "Add the export of a search that you ran elsewhere",
      async () => (await import("./commands/import.ts")).defineImport,
    ],
    duplicates: [
      "Review merges, uncertain pairs and the overlap between sources",
      async () => (await import("./commands/duplicates.ts")).defineDuplicates,
    ],
    status: ["Show the grounding box", async () => (await import("./commands/status.ts")).defineStatus],
    papers: ["List the papers found, likeliest first", async () => (await import("./commands/papers.ts")).definePapers],
    export: [
      "Write the papers, the journal or the report",
      async () => (await import("./commands/export.ts")).defineExport,
    ],
  },
  "Projects:": {
    projects: ["List the projects, or delete one", async () => (await import("./commands/projects.ts")).defineProjects],
    tests: [
      "Compare the tests so far, or show one again",
      async () => (await import("./commands/test.ts")).defineTests,
    ],
    lines: [
      "Count each line of a draft in your libraries",
      async () => (await import("./commands/preview.ts")).defineLines,
    ],
    citations: [
      "Follow what papers cite, and what cites them",
      async () => (await import("./commands/citations.ts")).defineCitations,
    ],
    exact: [
      "Hold records to a clause that a source widened",
      async () => (await import("./commands/exact.ts")).defineExact,
    ],
    retractions: [
      "Check the papers for retractions",
      async () => (await import("./commands/retractions.ts")).defineRetractions,
    ],
    receipts: ["Show the receipt of each search", async () => (await import("./commands/receipts.ts")).defineReceipts],
    withdraw: ["Take back a search or an import", async () => (await import("./commands/receipts.ts")).defineWithdraw],
    stage: ["Set the stage, and do what it calls for", async () => (await import("./commands/box.ts")).defineStage],
    box: [
      "Edit the question, assumptions and open questions",
      async () => (await import("./commands/box.ts")).defineBox,
    ],
    undo: ["Undo the latest edit", async () => (await import("./commands/box.ts")).defineRetrace],
    redo: ["Make an undone edit again", async () => (await import("./commands/box.ts")).defineRetrace],
  },
  "Reporting and updating:": {
    report: ["Show the PRISMA-S items, or answer one", async () => (await import("./commands/report.ts")).defineReport],
    timeline: ["Show what was decided and done", async () => (await import("./commands/report.ts")).defineTimeline],
    verify: ["Check a bundle, and print its digest", async () => (await import("./commands/bundle.ts")).defineVerify],
    open: ["Make a project from a full bundle", async () => (await import("./commands/bundle.ts")).defineOpen],
    update: [
      "Run the approved plan again, and show what changed",
      async () => (await import("./commands/update.ts")).defineUpdate,
    ],
  },
  "Without a project:": {
    ask: [
      "Answer a question with a brief that can be checked",
      async () => (await import("./commands/ask.ts")).defineAsk,
    ],
    forget: [
      "Delete a past question and its briefs, for good",
      async () => (await import("./commands/ask.ts")).defineForget,
    ],
    briefs: ["List past briefs, or show one", async () => (await import("./commands/ask.ts")).defineBriefs],
    translate: [
      "Translate a strategy for another database",
      async () => (await import("./commands/translate.ts")).defineTranslate,
    ],
    lint: ["Check a strategy for faults", async () => (await import("./commands/lint.ts")).defineLint],
    dedupe: ["Deduplicate exported files", async () => (await import("./commands/dedupe.ts")).defineDedupe],
    mesh: ["Look up MeSH headings and their entry terms", async () => (await import("./commands/mesh.ts")).defineMesh],
    library: [
      "Index your own records for Boolean search",
      async () => (await import("./commands/library.ts")).defineLibrary,
    ],
    convert: ["Write exports in another format", async () => (await import("./commands/convert.ts")).defineConvert],
  },
  "For the browser and for agents:": {
    serve: ["Serve the web app, the HTTP API and MCP", async () => (await import("./commands/serve.ts")).defineServe],
    mcp: ["Serve MCP on standard input and output", async () => (await import("./commands/mcp.ts")).defineMcp],
    token: ["Make, list or revoke the server's tokens", async () => (await import("./commands/token.ts")).defineToken],
  },
  "Set-up:": {
    demo: ["Watch the main job run on a fictional sample", async () => (await import("./commands/demo.ts")).defineDemo],
    sample: [
      "Make the fictional sample project, to try yourself",
      async () => (await import("./commands/demo.ts")).defineSample,
    ],
    sources: [
      "List the sources, with coverage and biases",
      async () => (await import("./commands/sources.ts")).defineSources,
    ],
    doctor: ["Check which sources can be reached", async () => (await import("./commands/doctor.ts")).defineDoctor],
    config: ["Show or change settings", async () => (await import("./commands/config.ts")).defineConfig],
  },
};

export async function buildProgram(words: readonly string[]): Promise<Command> {
  const program = new Command("lumen")
    .description("From a research question to a tested, approved and reproducible literature search.")
    .version(VERSION)
    .option("--json", "print one JSON document; progress goes to stderr")
    .option("--home <folder>", "the data folder (default: LUMEN_HOME, else your user data folder)")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .helpCommand(false)
    .addHelpText("after", "\nExit codes: 0 done, 1 failed or incomplete, 2 wrong input, 3 waiting for a person.")
    .exitOverride();
  for (const [group, commands] of Object.entries(GROUPS)) {
    for (const [name, [summary, load]] of Object.entries(commands)) {
      const command = program.command(name).description(summary).helpGroup(group);
      if (words.includes(name)) (await load())(command);
    }
  }
  return program;
}
