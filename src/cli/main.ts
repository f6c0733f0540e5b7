#!/usr/bin/env node
import { CommanderError } from "commander";
import { explainFileError } from "../files/file-error.ts";
import { reportError } from "./output.ts";
import { buildProgram } from "./program.ts";

// The reader has seen enough, as with `lumen export | head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : reportError(explainFileError(error, "write", "the output"), false)),
);

const words = process.argv.slice(2);
try {
  await (await buildProgram(words)).parseAsync(words.length > 0 ? words : ["--help"], { from: "user" });
} catch (error) {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!isHelp) process.exitCode = reportError(error, words.includes("--json"));
}
