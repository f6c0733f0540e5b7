import type { Command } from "commander";
import type { Clarification } from "../../operations/shapes.ts";
import { EXIT, printable } from "../output.ts";
import { blocks, clip, hanging, WIDTH } from "../present/layout.ts";
import type { Session } from "../session.ts";

export interface ClarifyOptions {
  clarify: boolean;
  answer?: string;
  scope?: string;
  entity?: string;
}

export const withClarifyOptions = (command: Command): Command =>
  command
    .option("--no-clarify", "do not stop to ask about an ambiguous question")
    .option("--answer <answer>", 'answer a clarification: the number of an option, your own words, or "skip"')
    .option("--scope <words>", "the side of the subject that you mean")
    .option("--entity <words>", "which of several things with one name you mean");

function present({ question, options }: Clarification): string {
  const listed = options.flatMap(({ label, examples }, index) => [
    hanging(`${index + 1}. `, label),
    ...examples.map((title) => `     ${clip(title, WIDTH - 5)}`),
  ]);
  return blocks(
    question,
    listed.join("\n"),
    'Run the same command with --answer NUMBER, --answer "your own words" or --answer skip.',
  );
}

/** Undefined when the person cancels. */
async function prompt({ question, options }: Clarification): Promise<string | undefined> {
  const { isCancel, select, text } = await import("@clack/prompts");
  const numbered = options.map(({ label, examples }, index) => ({
    value: String(index + 1),
    label: printable(label),
    hint: printable(clip(examples.join(" · "), WIDTH)) || undefined,
  }));
  const others = [
    { value: "words", label: "Something else, in my own words" },
    { value: "skip", label: "Skip, and search the question as it is" },
  ];
  const choice = await select({ message: printable(question), options: [...numbered, ...others] });
  const answer = choice === "words" ? await text({ message: "What do you mean?" }) : choice;
  return isCancel(answer) ? undefined : answer.trim() || "skip";
}

/** Makes the call, and again with the answer if a person is there to give one. Undefined while it waits for one. */
export async function withClarification<Result extends { clarification?: Clarification }>(
  session: Session,
  answer: string | undefined,
  call: (answer: string | undefined) => Promise<Result>,
): Promise<Result | undefined> {
  const result = await call(answer);
  const { clarification } = result;
  if (!clarification) return result;
  const given = session.interactive ? await prompt(clarification) : undefined;
  if (given !== undefined) return call(given);
  session.show(result, () => present(clarification));
  process.exitCode = EXIT.waiting;
  return undefined;
}
