import { z } from "zod";
import { hashOf } from "../../base/hash.ts";
import { demand } from "../../base/input-problems.ts";
import { say } from "../../base/phrase.ts";
import { strategyFor } from "../../query/overrides.ts";
import { allOf, anyOf, type LimitName, type Query } from "../../query/tree.ts";
import { languageName } from "../../works/languages.ts";

const isRealDate = (text: string): boolean => z.iso.date().safeParse(`${text}-01-01`.slice(0, 10)).success;
export const dateSchema = z
  .string()
  .refine(
    (text) => /^\d{4}(-\d\d){0,2}$/.test(text) && isRealDate(text),
    demand(say`Write a date as 2020, 2020-03 or 2020-03-31`),
  );
const values = z.array(z.string().trim().min(1).max(200)).max(100).optional();

/** Limits that apply to every source, on top of any in the strategy itself. */
export const limitsSchema = z
  .strictObject({
    from: dateSchema.optional(),
    to: dateSchema.optional(),
    languages: values,
    types: values,
    sites: values,
    /** Why, for the report. */
    reason: z.string().max(2000).optional(),
  })
  .refine(
    ({ from, to }) => !from || !to || from.slice(0, to.length) <= to,
    demand(say`The first date is after the last`),
  );
export type Limits = z.infer<typeof limitsSchema>;

export const budgetSchema = z.strictObject({
  /** The most records to retrieve from each remote source. A search that reaches it is `partial`. */
  maxRecords: z.number().int().min(1),
});
export const DEFAULT_BUDGET = { maxRecords: 100_000 };

export const planSchema = z.object({
  /** Numbered lines in Lumen's syntax. */
  strategy: z.string(),
  sources: z.array(z.string()),
  /** A strategy to use in place of `strategy`, by source. */
  overrides: z.record(z.string(), z.string()),
  limits: limitsSchema,
  budget: budgetSchema,
});
export type Plan = z.infer<typeof planSchema>;

/** Changes exactly when what the plan asks of this source changes. */
export const searchHash = (plan: Plan, source: string): string =>
  hashOf([strategyFor(plan, source), limitClauses(plan.limits)]);

/** A site is often pasted as an address. */
const domainOf = (site: string): string => site.replace(/^https?:\/\/(www\.)?|\/$/gi, "");

export function limitClauses({ from, to, languages, types, sites }: Limits): Query[] {
  const oneOf = (name: LimitName, wanted: string[] = []): Query[] =>
    wanted.length > 0 ? [anyOf(wanted.map((value) => ({ kind: "limit", name, value: value.toLowerCase() })))] : [];
  const dates: Query[] = from || to ? [{ kind: "date", basis: "published", from, to }] : [];
  return [
    ...dates,
    ...oneOf("language", languages?.map(languageName)),
    ...oneOf("type", types),
    ...oneOf("site", sites?.map(domainOf)),
  ];
}

export const withLimits = (query: Query, limits: Limits): Query => allOf([query, ...limitClauses(limits)]);
