import { CommanderError } from "commander";
import { describeDiagnostic } from "../base/describe-diagnostic.ts";
import { type ErrorKind, LumenError, messageOf } from "../base/errors.ts";
import { printableJson } from "../works/formats/plain-text.ts";

export const EXIT = { failed: 1, wrongInput: 2, waiting: 3 } as const;

const EXIT_CODES: Record<ErrorKind, number> = {
  invalid: EXIT.wrongInput,
  "not-found": EXIT.wrongInput,
  "too-large": EXIT.wrongInput,
  forbidden: EXIT.wrongInput,
  unauthenticated: EXIT.wrongInput,
  "too-many": EXIT.failed,
  conflict: EXIT.failed,
  failed: EXIT.failed,
  waiting: EXIT.waiting,
};

/** Text from records and replies must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");

export function printText(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (text) stream.write(`${printable(text)}\n`);
}

export function printJson(value: unknown, indent = 2): void {
  process.stdout.write(`${printableJson(value, indent)}\n`);
}

function asLumenError(error: unknown): LumenError {
  if (error instanceof LumenError) return error;
  if (error instanceof CommanderError) {
    const message =
      error.code === "commander.help" ? "Name one of the commands above." : error.message.replace(/^error: /, "");
    return new LumenError("invalid", "usage", message, { next: "Add --help to see how a command is used." });
  }
  if (error instanceof Error && error.name === "AbortError") return new LumenError("failed", "cancelled", "Cancelled.");
  if (process.env.LUMEN_DEBUG) console.error(error);
  return new LumenError("failed", "internal", `Something went wrong: ${messageOf(error)}`, {
    next: "Set LUMEN_DEBUG=1 to see where.",
  });
}

/** The one place where an error becomes a message and an exit code. */
export function reportError(thrown: unknown, json: boolean): number {
  const { kind, code, message, next, diagnostics } = asLumenError(thrown);
  if (json) printJson({ error: { code, message, next, diagnostics } });
  const details = diagnostics.map((each) => `  ${describeDiagnostic(each)}`);
  printText(
    [`${kind === "waiting" ? "Waiting" : "Error"}: ${message}`, ...details, ...(next ? [next] : [])].join("\n"),
    process.stderr,
  );
  return EXIT_CODES[kind];
}
