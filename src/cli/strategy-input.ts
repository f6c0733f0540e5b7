import type { Command } from "commander";
import { LumenError } from "../base/errors.ts";
import { withEncoding } from "./options.ts";
import { standardInput } from "./standard-input.ts";

export interface StrategyOptions {
  query?: string;
  encoding?: string;
}

export const withStrategy = (command: Command): Command =>
  withEncoding(command)
    .argument("[file]", "a text file; standard input when left out, or -")
    .option("-q, --query <text>", "the strategy itself, in place of a file");

/** A path, or standard input for "-", as operations take a file. */
export async function fileOrInput(path: string) {
  if (path !== "-") return path;
  const { name, bytes } = await standardInput();
  return { name, base64: bytes.toString("base64") };
}

export async function strategyInput(path: string | undefined, { query, encoding }: StrategyOptions) {
  if (path === undefined && query !== undefined) return { text: query };
  if (path === undefined && process.stdin.isTTY) {
    throw new LumenError("invalid", "usage", "Name a file, give the strategy with --query, or pipe it in.");
  }
  return { text: query, file: await fileOrInput(path ?? "-"), encoding };
}
