// A gatekeeper node in LangGraph.js. The graph stops at the gate and goes on with the researcher's answer.
import {
  Annotation,
  Command,
  END,
  INTERRUPT,
  interrupt,
  isInterrupted,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { type Decision, ground } from "lumen-search";
import { fictionalSearch } from "./fictional-search.ts";

const search = fictionalSearch("journals");
let searchesRun = 0;

const research = await ground({
  question: "explainable AI in healthcare",
  tools: {
    journals(request) {
      searchesRun++;
      return search(request);
    },
  },
  approve: ({ text }) => interrupt<string, Decision>(text),
});

const State = Annotation.Root({
  query: Annotation<string>,
  titles: Annotation<string[]>,
  grounding: Annotation<object>({ reducer: (box, delta) => ({ ...box, ...delta }), default: () => ({}) }),
});

const graph = new StateGraph(State)
  .addNode("gatekeeper", async ({ query }, { configurable }) => {
    // LangGraph runs a node again from its start on resume. The key makes that safe.
    const outcome = await research.search("journals", query, { key: `${configurable?.thread_id} ${query}` });
    const records = outcome.status === "searched" ? outcome.records : [];
    return { titles: records.map(({ title }) => title ?? ""), grounding: research.stateDelta() };
  })
  .addEdge(START, "gatekeeper")
  .addEdge("gatekeeper", END)
  .compile({ checkpointer: new MemorySaver() });

const thread = { configurable: { thread_id: "example" } };
const paused = await graph.invoke({ query: "explainable AND healthcare" }, thread);
if (isInterrupted<string>(paused)) console.log(`Paused after ${searchesRun} searches:\n${paused[INTERRUPT][0]?.value}`);

const answer: Decision = { edit: "explainable AND radiology" };
const done = await graph.invoke(new Command({ resume: answer }), thread);
console.log(`Resumed: ${done.titles.length} papers from ${searchesRun} search.`);
console.log(done.grounding);
await research.close();
