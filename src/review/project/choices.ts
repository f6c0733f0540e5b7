import type { Prose } from "../../base/phrase.ts";
import type { Decision } from "../../works/dedupe/find-duplicates.ts";
import type { PaperId } from "../../works/identifiers.ts";
import type { Stage } from "../grounding/stage.ts";
import type { ExactChoice } from "../papers/set-aside.ts";
import type { Plan } from "../plan/plan.ts";
import type { Range } from "../testing/broadness.ts";

/** What the researcher has decided. Everything here and in `Collections` is edited by patch, and so can be undone. */
export interface Choices {
  question: string;
  stage: Stage;
  /** Lumen's own are phrases, and the researcher's are strings. Compare them in English. */
  assumptions: Prose[];
  openQuestions: string[];
  /** When the next action is due. */
  due: string | null;
  plan: Plan;
  /** The hits that suit this project, in place of the range in the settings. */
  advisedRange: Range | null;
}

/** Decisions that are made one by one, with the type of each entry. */
export interface CollectionEntries {
  /** By "scheme:value". */
  known: PaperId;
  /** By record key, with the hash of the record as it was judged. Null is "cannot tell". */
  judgements: { relevant: boolean | null; record: string };
  /** By the id of the search. */
  exact: ExactChoice;
  /** By the JSON of the pair of record keys. A higher `order` overrules a lower. */
  duplicates: Decision & { order: number };
}
export type Collections = { [Name in keyof CollectionEntries]?: Record<string, CollectionEntries[Name]> };

export interface Patch {
  set?: Partial<Choices>;
  /** Null removes an entry. */
  put?: { [Name in keyof CollectionEntries]?: Record<string, CollectionEntries[Name] | null> };
}

interface Editable {
  choices: Choices;
  collections: Collections;
}
type AnyCollections = Partial<Record<string, Record<string, unknown>>>;

export function applyPatch({ choices, collections }: Editable, { set, put = {} }: Patch): void {
  Object.assign(choices, set);
  const target: AnyCollections = collections;
  for (const [name, entries] of Object.entries(put)) {
    const collection = (Object.hasOwn(target, name) && target[name]) || {};
    for (const [key, value] of Object.entries(entries)) {
      if (value === null) delete collection[key];
      else collection[key] = value;
    }
    target[name] = collection;
  }
}

/** The patch that puts back whatever `patch` would change. */
export function inverseOf({ choices, collections }: Editable, { set = {}, put = {} }: Patch): Patch {
  const current = (changes: object, values: object = {}) =>
    Object.fromEntries(Object.keys(changes).map((key) => [key, Reflect.get(values, key) ?? null]));
  const stored: AnyCollections = collections;
  return {
    set: current(set, choices),
    put: Object.fromEntries(Object.entries(put).map(([name, entries]) => [name, current(entries, stored[name])])),
  };
}
