import { plural } from "../../base/wording.ts";
import type { Receipt } from "../search/receipt.ts";
import { type Action, call, link, type OutcomeClass, type Remedy } from "./remedy.ts";
import { otherSources, rewriting, type Situation, without } from "./situation.ts";

/** For a source that gave no answer. Undefined for any other class. */
export function failureRemedy(situation: Situation, receipt: Receipt, outcome: OutcomeClass): Remedy | undefined {
  const { database, databaseName: name, failure, sourceKind } = receipt;
  const wait = failure?.retryAfterSeconds;
  const retry = call(wait ? `Test again in ${plural(Math.ceil(wait), "second")}` : "Test again", "test");
  const leave = [...without(situation, receipt), ...otherSources(situation, database)].slice(0, 2);
  const [instead = retry] = leave;
  const setKey = (label: string) => call(label, "setSetting", { name: `${database}Key` }, "value");
  const remedy = (summary: string, first: Action, fallback: Action, text: string, answers: Action[]): Remedy => ({
    ...{ outcome, sources: [database], readings: [], first, fallback, question: { text, answers } },
    summary: `${summary} Its count is unknown, not zero.`,
    details: failure ? [failure.message] : [],
  });
  const isNeeded = `Does the review need ${name}?`;
  switch (outcome) {
    case "SOURCE_UNAVAILABLE": {
      const fallback = link(`Run the query on the ${name} website`, receipt.link) ?? instead;
      return remedy(`${name} gave no usable answer.`, retry, fallback, isNeeded, [retry, ...leave]);
    }
    case "RATE_LIMITED": {
      const takesKey = sourceKind !== "library" && ["pubmed", "openalex", "semanticscholar"].includes(database);
      const fallback = takesKey ? setKey(`Set a key, which raises the limit of ${name}`) : instead;
      return remedy(`${name} is limiting requests.`, retry, fallback, `Can the search wait for ${name}?`, [
        retry,
        ...leave,
      ]);
    }
    case "KEY_REFUSED": {
      const fallback = call("Take the saved key away", "setSetting", { name: `${database}Key`, value: null });
      return remedy(`${name} refused the key.`, setKey("Set a valid key"), fallback, isNeeded, [retry, ...leave]);
    }
    case "QUERY_REFUSED": {
      const own = rewriting(`Give ${name} a strategy of its own`, database);
      return remedy(`${name} refused the query.`, own, instead, isNeeded, [own, ...leave]);
    }
    default:
      return undefined;
  }
}
