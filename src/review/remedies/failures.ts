import { type Prose, say } from "../../base/phrase.ts";
import { counted, sentences } from "../../base/wording.ts";
import type { Receipt } from "../search/receipt.ts";
import { type Action, call, link, type OutcomeClass, type Remedy } from "./remedy.ts";
import { otherSources, rewriting, type Situation, without } from "./situation.ts";

export const notZero = (failure: Prose): Prose => sentences(failure, say`Its count is unknown, not zero.`);

/** For a source that gave no answer. Undefined for any other class. */
export function failureRemedy(situation: Situation, receipt: Receipt, outcome: OutcomeClass): Remedy | undefined {
  const { database, databaseName: name, failure, sourceKind } = receipt;
  const wait = failure?.retryAfterSeconds;
  const retry = call(wait ? say`Test again in ${counted(Math.ceil(wait), "second")}` : say`Test again`, "test");
  const leave = [...without(situation, receipt), ...otherSources(situation, database)].slice(0, 2);
  const [instead = retry] = leave;
  const setKey = (label: Prose) => call(label, "setSetting", { name: `${database}Key` }, "value");
  const remedy = (summary: Prose, first: Action, fallback: Action, text: Prose, answers: Action[]): Remedy => ({
    ...{ outcome, sources: [database], readings: [], first, fallback, question: { text, answers } },
    summary: notZero(summary),
    details: failure ? [failure.message] : [],
  });
  const isNeeded = say`Does the review need ${name}?`;
  switch (outcome) {
    case "SOURCE_UNAVAILABLE": {
      const fallback = link(say`Run the query on the ${name} website`, receipt.link) ?? instead;
      return remedy(say`${name} gave no usable answer.`, retry, fallback, isNeeded, [retry, ...leave]);
    }
    case "RATE_LIMITED": {
      const takesKey = sourceKind !== "library" && ["pubmed", "openalex", "semanticscholar"].includes(database);
      const fallback = takesKey ? setKey(say`Set a key, which raises the limit of ${name}`) : instead;
      return remedy(say`${name} is limiting requests.`, retry, fallback, say`Can the search wait for ${name}?`, [
        retry,
        ...leave,
      ]);
    }
    case "KEY_REFUSED": {
      const fallback = call(say`Take the saved key away`, "setSetting", { name: `${database}Key`, value: null });
      return remedy(say`${name} refused the key.`, setKey(say`Set a valid key`), fallback, isNeeded, [retry, ...leave]);
    }
    case "QUERY_REFUSED": {
      const own = rewriting(say`Give ${name} a strategy of its own`, database);
      return remedy(say`${name} refused the query.`, own, instead, isNeeded, [own, ...leave]);
    }
    default:
      return undefined;
  }
}
