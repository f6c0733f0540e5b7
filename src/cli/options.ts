import { type Command, InvalidArgumentError } from "commander";

export interface ProjectOption {
  project?: string;
}

export const withProject = (command: Command): Command =>
  command.option("-p, --project <id>", "the project; may be left out when there is only one");

export const withEncoding = (command: Command): Command =>
  command.option("--encoding <name>", "for files that are not UTF-8, such as windows-1252");

export const withSplit = (command: Command): Command =>
  command.option("--split <count>", "at most this many records in a file (Covidence takes 15000)", (text) => {
    if (wholeNumber(text) > 0) return wholeNumber(text);
    throw new InvalidArgumentError("It must be at least 1.");
  });

/** For an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Takes "5000" and "5,000". */
export function wholeNumber(text: string): number {
  if (/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text)) return Number(text.replace(/\D/g, ""));
  throw new InvalidArgumentError("It must be a whole number.");
}
