import type { Action, Remedy } from "../../operations/shapes.ts";
import { percent, titleOf } from "./advice.ts";
import { bullets, fields, hanging, section, WIDTH, wrap } from "./layout.ts";

const LABEL_WIDTH = 8;

type Input = Record<string, unknown>;

export const projectOption = (project: string | undefined): string =>
  project ? ` --project ${shellWord(project)}` : "";

/** Text from records can end up in a command, where it must stay one word. */
export function shellWord(value: unknown): string {
  const text = String(value);
  return /^[\w./:@][\w./:@-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

const words = (values: unknown, before = ""): string =>
  (Array.isArray(values) ? values : []).map((each) => before + shellWord(each)).join(" ");
const requiring = ({ edit }: Input): string => `preview --and ${shellWord(Reflect.get(Object(edit), "clause"))}`;

const COMMANDS: Record<string, (input: Input, needs: string | null) => string> = {
  test: ({ apply, restore }) => `test${apply ? ` --apply ${apply}` : ""}${restore ? ` --restore ${restore}` : ""}`,
  autoRefine: () => "test --auto",
  nextToJudge: () => "judge",
  previewEdit: requiring,
  applyEdit: (input) => `${requiring(input)} --apply`,
  approve: ({ shortRun }, needs) => `approve${shortRun ? " --short-run" : ""}${needs ? " --reason TEXT" : ""}`,
  setStrategy: ({ source }) => `strategy set FILE${source ? ` --for ${shellWord(source)}` : ""}`,
  editPlan: ({ sources }) => `plan ${words(sources, "--source ")}`,
  editBox: ({ assumptions }) => `box --assume ${words(Array.isArray(assumptions) && assumptions.slice(-1))}`,
  addKnown: ({ ids }) => `known add ${words(ids) || "DOI..."}`,
  removeKnown: ({ ids }) => `known remove ${words(ids)}`,
  addLibrary: ({ name }) => `library add ${name} FILE...`,
  setSetting: ({ name }, needs) => (needs ? `config set ${name} VALUE` : `config unset ${name}`),
};

/** `inProject` is the option that names the project, where the user needed one. */
function describeAction(action: Action, inProject: string): string {
  if (action.kind === "link") return `${action.label}:\n  ${action.url}`;
  const command = COMMANDS[action.operation]?.(action.input, action.needs);
  return command
    ? `${action.label}:\n  lumen ${command}${/^(config|library) /.test(command) ? "" : inProject}`
    : action.label;
}

/** Commands are never wrapped, so that they can be copied. */
function presentActions(rows: readonly [label: string, action: Action][], inProject: string): string {
  const indent = `\n${" ".repeat(LABEL_WIDTH)}`;
  return rows
    .map(([label, action]) => {
      const [what = "", command = ""] = describeAction(action, inProject).split(/\n {2}(?!.*\n)/);
      const fits = LABEL_WIDTH + what.length + command.length < WIDTH;
      return (
        label.padEnd(LABEL_WIDTH) +
        (fits ? `${what} ${command}` : [...wrap(what, WIDTH - LABEL_WIDTH), `  ${command}`].join(indent))
      );
    })
    .join("\n");
}

export function presentQuestion({ text, answers }: Remedy["question"], inProject: string): string {
  const rows = answers.map((answer): [string, Action] => ["      -", answer]);
  return [hanging("Decide".padEnd(LABEL_WIDTH), text), presentActions(rows, inProject)].filter(Boolean).join("\n");
}

export function presentRemedy(remedy: Remedy, inProject: string): string {
  const { outcome, summary, details, readings, first, fallback, question } = remedy;
  const topics = readings.map(({ label, share, examples }) =>
    fields([[`${percent(share)}`.padStart(4), `${label}\n${examples.map((each) => `- ${titleOf(each)}`).join("\n")}`]]),
  );
  const steps = presentActions(
    [
      ["First", first],
      ["Else", fallback],
    ],
    inProject,
  );
  const shown = [first, fallback].map((each) => JSON.stringify(each));
  const answers = question.answers.filter((each) => !shown.includes(JSON.stringify(each)));
  const parts = [
    ...wrap(summary),
    bullets(details),
    ...topics,
    steps,
    presentQuestion({ ...question, answers }, inProject),
  ];
  return section(`Help: ${outcome}`, parts.filter(Boolean).join("\n"));
}
