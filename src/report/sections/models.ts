import { english, type Prose, say } from "../../base/phrase.ts";
import { capitalised, formatCount, listOf } from "../../base/wording.ts";
import { type Block, list, paragraph, table } from "../document.ts";
import { type Facts, NARRATIVE } from "../facts.ts";
import { asSentence, distinct, groupBy, nameOf, opening, period, sentences, were } from "../prose.ts";

const PURPOSES: Record<string, Prose> = {
  refine: say`Proposing edits to the strategy`,
  clarification: say`Proposing ways to clarify the question`,
  analyst: say`Drafting a brief's claims from abstracts`,
  critic: say`Checking a brief and proposing gap searches`,
  writer: say`Wording a brief`,
};

export const purposeInWords = (purpose: string): Prose =>
  (Object.hasOwn(PURPOSES, purpose) && PURPOSES[purpose]) || purpose;

const agentsOf = (facts: Facts): string[] =>
  distinct(facts.entries(...NARRATIVE).flatMap(({ actor }) => (actor.role === "agent" ? actor.name : [])));

export function modelStatement(facts: Facts): string {
  const models = distinct(facts.entries("model-called").map(({ event }) => event.model));
  const agents = agentsOf(facts);
  const use = "as disclosed under “Use of artificial intelligence”";
  if (models.length > 0) return `A language model (${listOf(models)}) assisted, ${use}.`;
  return agents.length > 0
    ? `A software agent (${listOf(agents)}) took part, ${use}.`
    : "No language model was used in the logged search.";
}

function suggestions(facts: Facts): Block[] {
  const byModel = ({ origin }: { origin: string }) => origin === "model";
  const shown = facts.entries("tested").flatMap(({ event }) => event.test.refinementSuggestions.filter(byModel));
  if (shown.length === 0) return [];
  const accepted = facts.entries("suggestion-applied").filter(({ event }) => byModel(event.suggestion));
  return [
    paragraph(
      `${opening(shown.length, "edit")} proposed by a model ${were(shown.length)} measured and shown; ${formatCount(accepted.length)} ${were(accepted.length)} applied.`,
    ),
    ...list(
      accepted.map(({ actor, event: { suggestion, planVersion, automatic } }) =>
        sentences(
          `Version ${planVersion}: ${asSentence(suggestion.description)}`,
          automatic
            ? `Applied in an automatic refinement that ${nameOf(actor)} asked for.`
            : `Accepted by ${nameOf(actor)}.`,
        ),
      ),
    ),
  ];
}

function agentWork(facts: Facts, name: string): Block {
  const isOwn = (actor: { name: string; role: string }) => actor.role === "agent" && actor.name === name;
  const versions = facts.versions.filter(({ by }) => isOwn(by)).length;
  const searches = facts.searches.filter(({ receipt }) => isOwn(receipt.actor)).length;
  return paragraph(
    `${capitalised(nameOf({ name, role: "agent" }))} took part, making ${formatCount(versions)} of the versions of the plan and ${formatCount(searches)} of the searches counted. An agent cannot approve a search. Any model behind it is not in the log, and the authors should name it.`,
  );
}

export function modelUse(facts: Facts): Block[] {
  const calls = groupBy(facts.entries("model-called"), ({ event }) => [event.model, event.purpose]);
  const rows = calls.map((group) => {
    const [{ event }] = group;
    const failed = group.filter((each) => each.event.failure !== null).length;
    const when = capitalised(period(group.map(({ at }) => at)).replace(/^on /, ""));
    return [event.model, english(purposeInWords(event.purpose)), when, formatCount(group.length), formatCount(failed)];
  });
  const ranking = "Translation, deduplication and all counts are computed by rule, with no model.";
  return [
    ...(rows.length > 0
      ? [
          paragraph(
            `Lumen called a language model as follows. Every prompt and reply is kept in the project's journal. ${ranking}`,
          ),
          table({ Model: 25, Purpose: 36, When: 23, "Calls>": 8, "Failed>": 8 }, rows),
        ]
      : [paragraph(`Lumen called no language model for this project. ${ranking}`)]),
    ...suggestions(facts),
    ...agentsOf(facts).map((name) => agentWork(facts, name)),
  ];
}
