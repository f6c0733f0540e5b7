// Whether Lumen asks when it should, and only then, beside the rule "ask when the question is short".
// node bench/clarification.bench.mjs QUESTIONS_FOLDER
import { findCues, openLumen } from "../dist/index.js";
import { report, scratchFolder } from "./measure.mjs";
import { corpusOf, percentOf, questionsFolder, questionsOf } from "./questions.mjs";

/** These sets have no records to sample, so this measures the cues in the wording alone. */
function detection(set, needsIt) {
  const questions = questionsOf(set).map(({ question, label }) => ({
    needed: needsIt(label),
    asks: findCues(question).length > 0,
    words: question.split(/\s+/).length,
  }));
  const accuracy = (asks) => percentOf(questions.map((each) => asks(each) === each.needed));
  const byLength = Array.from({ length: 20 }, (_, most) => accuracy(({ words }) => words <= most));
  report(
    `${set}: accuracy of the cues on ${questions.length} questions`,
    accuracy(({ asks }) => asks),
    "%",
    { least: 65 },
  );
  report(
    "  ambiguous questions that have a cue",
    percentOf(questions.filter(({ needed }) => needed).map(({ asks }) => asks)),
    "%",
  );
  report(
    "  clear questions that have one",
    percentOf(questions.filter(({ needed }) => !needed).map(({ asks }) => asks)),
    "%",
  );
  report("  asking by length in words, at its best threshold for this set", Math.max(...byLength), "%");
}

/** With no model, only a question with a cue can be interrupted. */
async function interruptions(lumen, set) {
  await lumen.libraries.add(set, [corpusOf(set)]);
  const interrupted = [];
  for (const { question } of questionsOf(set)) {
    const brief = findCues(question).length > 0 && (await lumen.ask({ question, sources: [`library:${set}`] }));
    interrupted.push(brief.status === "clarification_required");
  }
  report(`${set}: needless interruptions of ${interrupted.length} questions`, percentOf(interrupted), "%", { most: 5 });
}

if (questionsFolder) {
  detection("clariq", (label) => label >= 3);
  detection("clamber", (label) => label === 1);
  const lumen = openLumen({ home: scratchFolder() });
  for (const set of ["scifact", "pubmedqa"]) await interruptions(lumen, set);
  await lumen.close();
} else {
  console.log("Needs the labelled question sets: node bench/clarification.bench.mjs QUESTIONS_FOLDER");
}
