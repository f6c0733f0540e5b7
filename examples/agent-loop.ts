// A plain loop through the four stages, with the grounding panel after each.
import { ground } from "lumen-search";
import { fictionalSearch } from "./fictional-search.ts";

const research = await ground({
  question: "explainable AI in healthcare",
  tools: { journals: fictionalSearch("journals"), preprints: fictionalSearch("preprints") },
  // A real program puts `text` before a person and returns their answer.
  approve({ text }) {
    console.log(`OK to run? Yes.\n${text}\n`);
    return "approve";
  },
});
const showPanel = () => console.log(`${research.promptText()}\n`);

// Scoping: samples are free, so try the wordings and keep the one that finds most.
let best = { query: "", hits: -1 };
for (const query of ['"interpretable AI" AND healthcare', "(explainable OR interpretable) AND healthcare"]) {
  const outcome = await research.test("journals", query);
  if (outcome.status !== "searched") continue;
  for (const { outcome: kind, first } of outcome.remedies) console.log(`${kind}: ${first.label}\n`);
  const hits = outcome.receipt.resultsCount ?? -1;
  if (hits > best.hits) best = { query, hits };
}
showPanel();

for (const tool of ["journals", "preprints"] as const) {
  await research.search(tool, best.query, { key: `first search of ${tool}` });
  showPanel();
}

for (const stage of ["synthesis", "validation"] as const) {
  const { work } = await research.workOnStage(stage);
  if (work.stage === "synthesis")
    for (const { label, papers } of work.themes) console.log(`Theme: ${label} (${papers})`);
  if (work.stage === "validation") for (const { message } of work.bias) console.log(`Bias: ${message}`);
  showPanel();
}
await research.close();
