import { z } from "zod";
import { say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { term } from "../query/tree.ts";
import { REMOTE_SOURCE_IDS } from "../sources/ids.ts";
import type { Context } from "./project/context.ts";
import { failureOf, failureSchema } from "./search/receipt.ts";

export const checkSchema = z.object({
  source: z.string(),
  name: z.string(),
  status: z.enum(["ok", "failed"]),
  hasKey: z.boolean(),
  /** A setting replaces its public address. */
  customAddress: z.boolean(),
  durationMs: z.number(),
  failure: failureSchema.optional(),
  next: proseSchema.optional(),
});
type Check = z.infer<typeof checkSchema>;

/** A rare word keeps the reply small where a source always sends a whole page. */
const PROBE = term("xanthinuria");

async function check(context: Context, id: string): Promise<Check> {
  const { settings, signal } = context;
  const source = await context.source(id);
  const remote = REMOTE_SOURCE_IDS.find((each) => each === id);
  const about = {
    source: id,
    name: source.info.name,
    hasKey: Boolean(remote && settings[`${remote}Key`]),
    customAddress: Boolean(remote && settings[`${remote}Url`]),
  };
  const start = performance.now();
  const durationMs = () => Math.round(performance.now() - start);
  try {
    const options = { signal, fresh: true, size: 1 };
    await (source.info.boolean ? source.count(PROBE, options) : source.rank(PROBE.text, options));
    return { ...about, status: "ok", durationMs: durationMs() };
  } catch (error) {
    const { failure, next } = failureOf(error, signal);
    const isUnreached = remote && failure.kind === "unavailable";
    const advice = isUnreached ? say`Check the network, the proxy variables and any address that you have set.` : next;
    return { ...about, status: "failed", failure, next: advice, durationMs: durationMs() };
  }
}

/** One tiny request of each source, side by side and never from the cache. By default, every source and library. */
export async function checkSources(context: Context, ids?: readonly string[]): Promise<Check[]> {
  const all = async () => [
    ...REMOTE_SOURCE_IDS,
    ...(await context.libraries.list()).map(({ name }) => `library:${name}`),
  ];
  return Promise.all((ids ?? (await all())).map((id) => check(context, id)));
}
