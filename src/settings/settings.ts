import { z } from "zod";

const whole = (fallback: number, least = 1) => z.coerce.number().int().min(least).default(fallback);
const seconds = (fallback: number) => z.coerce.number().positive().max(3600).default(fallback);
const address = z.url({ protocol: /^https?$/ }).optional();
const text = z.string().trim().min(1).optional();

const remote = <Id extends string>(id: Id) =>
  ({ [`${id}Url`]: address, [`${id}Key`]: text }) as Record<`${Id}Url`, typeof address> &
    Record<`${Id}Key`, typeof text>;

/** Every setting. `modelUrl` is `LUMEN_MODEL_URL` in the environment, and so on. */
export const settingsSchema = z.object({
  /** The researcher's name in the journal. */
  researcher: z.string().min(1).default("researcher"),
  /** Sent to the sources that ask callers for a contact address. */
  email: z.email().optional(),
  tooNarrowBelow: whole(100, 0),
  tooBroadAbove: whole(5000),
  sampleSize: whole(50),
  /** The most requests that diagnosis and advice may make of each remote source in one test. */
  adviceRequests: whole(40, 0),
  /** The OpenURL address of the user's library. */
  resolverUrl: address,
  databaseUrl: text,
  ...remote("pubmed"),
  ...remote("europepmc"),
  ...remote("openalex"),
  ...remote("arxiv"),
  ...remote("semanticscholar"),
  ...remote("crossref"),
  ...remote("clinicaltrials"),
  ...remote("gdelt"),
  opensearchUrl: address,
  model: text,
  modelProvider: z.enum(["openai-compatible", "anthropic"]).default("openai-compatible"),
  ...remote("model"),
  /** Off, `ask` makes one search and quotes from it, with no gap search and no model. */
  askEnabled: z.union([z.boolean(), z.stringbool()]).default(true),
  askMaxIterations: z.coerce.number().int().min(1).max(20).default(3),
  askMaxGapSearches: whole(1, 0),
  askGapSearchNumResults: z.coerce.number().int().min(1).max(100).default(20),
  askAnalystTimeout: seconds(60),
  askCriticTimeout: seconds(30),
  askWriterTimeout: seconds(45),
  /** In characters. */
  askContextBudget: whole(20_000, 1000),
});
export type Settings = z.infer<typeof settingsSchema>;
export type SettingName = keyof Settings;

/** Keys, and addresses that may hold a password, can be written but are never shown. */
export const isSecret = (name: string): boolean => /Key$|^(database|opensearch)Url$/.test(name);

/** The resolver is only ever shown as a link. */
export const isFetchedAddress = (name: string): boolean => name.endsWith("Url") && name !== "resolverUrl";
