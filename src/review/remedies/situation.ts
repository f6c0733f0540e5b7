import { type Prose, say } from "../../base/phrase.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Suggestion } from "../advice/suggestion.ts";
import type { Examination } from "../diagnosis/examine.ts";
import type { Plan } from "../plan/plan.ts";
import type { Receipt } from "../search/receipt.ts";
import { type Action, call } from "./remedy.ts";

/** One search as a test saw it. */
export interface Seen extends Examination {
  receipt: Receipt;
}

/** All that a test has learnt, from which the remedies are made. */
export interface Situation {
  testId: string;
  plan: Plan;
  planVersion: number;
  assumptions: readonly Prose[];
  searches: readonly Seen[];
  suggestions: readonly Suggestion[];
  /** A random sample where a pool was drawn, else the top hits. Each has its record key as its id. */
  sample: readonly SourceRecord[];
  resolverUrl: string | undefined;
}

export const applying = ({ testId }: Situation, { number, description }: Suggestion): Action =>
  call(description, "test", { apply: number, of: testId });

export const rewriting = (label: Prose, source?: string): Action =>
  call(label, "setStrategy", source ? { source } : {}, "text");

const withSources = ({ planVersion }: Situation, label: Prose, sources: readonly string[]): Action =>
  call(label, "editPlan", { sources, expectedVersion: planVersion });

/** The widest in scope first. */
const COMPLEMENTS = { openalex: "OpenAlex", europepmc: "Europe PMC", pubmed: "PubMed", arxiv: "arXiv" };

/** Adding each source that the plan lacks, or putting it in place of one. */
export function otherSources(situation: Situation, inPlaceOf?: string): Action[] {
  const { sources } = situation.plan;
  return Object.entries(COMPLEMENTS)
    .filter(([id]) => !sources.includes(id))
    .map(([id, name]) =>
      withSources(situation, inPlaceOf ? say`Search ${name} instead` : say`Search ${name} too`, [
        ...sources.filter((each) => each !== inPlaceOf),
        id,
      ]),
    );
}

export function without(situation: Situation, { database, databaseName }: Receipt): Action[] {
  const rest = situation.plan.sources.filter((each) => each !== database);
  return rest.length > 0 ? [withSources(situation, say`Go on without ${databaseName}`, rest)] : [];
}
