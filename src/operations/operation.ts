import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { inputProblems } from "../base/input-problems.ts";
import { say } from "../base/phrase.ts";
import { listed } from "../base/wording.ts";
import { applyDecisions } from "../review/papers/works.ts";
import { type Context, requireResearcher } from "../review/project/context.ts";
import { Project } from "../review/project/project.ts";

export interface Operation<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  /** For people and models alike: what it does, and when to call it. */
  description: string;
  /** `researcher` keeps agents out; `owner` also those who are limited to some projects. */
  access: "anyone" | "researcher" | "owner";
  /** `search` may reach a remote source or run long; it and `write` may add to the journal. */
  effect: "read" | "write" | "search";
  /** Calling it again goes on where it stopped, so a server takes it over from one that has died. */
  resumable?: boolean;
  /** Its output holds a secret, so it is never a job, whose events are stored. */
  secret?: boolean;
  /** A call that can take seconds on large input, which a server keeps apart from the quick ones. */
  heavy?: boolean;
  input: Input;
  output: Output;
  run(context: Context, input: z.output<Input>): Promise<z.input<Output>>;
}

export const operation = <Input extends z.ZodType, Output extends z.ZodType>(
  definition: Operation<Input, Output>,
): Operation<Input, Output> => definition;

const projectField = {
  project: z.string().optional().describe("The project's id. May be left out when there is only one."),
};

/** An operation on one project: `input` lists the fields beside `project`. */
export function projectOperation<Fields extends z.ZodRawShape, Output extends z.ZodType>(
  definition: Omit<Operation<z.ZodType, Output>, "input" | "run"> & {
    input: Fields;
    /** It is polled while decisions are being applied, and must not start the same work again. */
    isPolled?: boolean;
    run(project: Project, input: z.output<z.ZodObject<Fields>>): Promise<z.input<Output>>;
  },
) {
  return operation({
    ...definition,
    input: z.strictObject({ ...projectField, ...definition.input }),
    async run(context, parsed) {
      // TypeScript cannot see through the spread of a generic shape.
      const input = parsed as z.output<z.ZodObject<Fields>> & { project?: string };
      const project = await Project.open(context, input.project);
      // The process that logged a decision may have died before it grouped the records again.
      if (!definition.isPolled) await applyDecisions(project);
      return definition.run(project, input);
    },
  });
}

function checkAccess(name: string, { access }: Operation, context: Context, input: unknown): void {
  if (access !== "anyone") requireResearcher(context, say`Only a researcher may call "${name}".`);
  if (!context.projects) return;
  // Every operation names its project in this one field. Left out, it is chosen among those in reach.
  const project: unknown = Reflect.get(Object(input), "project");
  if (access === "owner" || (typeof project === "string" && !context.projects.includes(project))) {
    throw new LumenError("forbidden", "out-of-reach", say`This token is limited to ${listed(context.projects)}.`);
  }
}

/** Checks who calls and what they send, then runs the operation. Every door comes through here. */
export function perform(name: string, target: Operation, context: Context, input: unknown): Promise<unknown> {
  checkAccess(name, target, context, input);
  const parsed = target.input.safeParse(input ?? {});
  if (parsed.success) return target.run(context, parsed.data);
  const problems = inputProblems(parsed.error.issues.slice(0, 5), (path) => path.join("."));
  throw new LumenError("invalid", "bad-input", say`${problems}.`);
}
