import { LumenError } from "../base/errors.ts";

const MOST_MEGABYTES = 4;

/** All that is piped in, as an upload. It is only ever a strategy or a setting. */
export async function standardInput(): Promise<{ name: string; bytes: Buffer }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_MEGABYTES * 2 ** 20) {
      throw new LumenError("too-large", "file-too-large", `Standard input is over the limit of ${MOST_MEGABYTES} MB.`, {
        next: "Check that it is what you meant to pipe in.",
      });
    }
  }
  return { name: "standard input", bytes: Buffer.concat(chunks) };
}
