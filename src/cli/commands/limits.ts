import type { Command } from "commander";
import type { Limits } from "../../review/plan/plan.ts";
import { collect } from "../options.ts";

export interface LimitOptions {
  from?: string;
  to?: string;
  language?: string[];
  type?: string[];
  site?: string[];
}

export const withLimitOptions = (command: Command): Command =>
  command
    .option("--from <date>", "published from 2020, 2020-03 or 2020-03-31")
    .option("--to <date>", "published up to")
    .option("--language <name>", "only this language; repeat for more", collect)
    .option("--type <type>", "only this type of publication; repeat for more", collect)
    .option("--site <domain>", "only news from this site; repeat for more", collect);

/** Only the limits that were given, or undefined if none was. */
export function limitsFrom({ from, to, language, type, site }: LimitOptions): Limits | undefined {
  const given = Object.entries({ from, to, languages: language, types: type, sites: site }).filter(
    ([, value]) => value,
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}
