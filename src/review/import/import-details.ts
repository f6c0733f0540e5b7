import { z } from "zod";
import { demand } from "../../base/input-problems.ts";
import { say } from "../../base/phrase.ts";
import type { Receipt } from "../search/receipt.ts";
import { ROUTES } from "../search/routes.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const label = z.string().trim().min(1).max(200);

/** What the user says of a search that they ran elsewhere. */
export const importDetailsSchema = z.object({
  database: label.optional().describe('The database searched, such as "APA PsycInfo".'),
  platform: label.optional().describe('Where it was searched, such as "Ovid".'),
  kind: z
    .enum(ROUTES)
    .optional()
    .describe(
      "Where the flow diagram counts it; `other` is for hand searching, experts and the like. Left out, its name decides.",
    ),
  searchedOn: z.iso
    .date(demand(say`Write the date as 2026-03-31`))
    // It is already tomorrow somewhere.
    .refine((date) => !(Date.parse(date) > Date.now() + DAY_MS), demand(say`The date is in the future`))
    .optional(),
  query: z.string().trim().min(1).max(200_000).optional().describe("The query exactly as it was run."),
  hits: z.number().int().min(0).optional().describe("The number of hits that the platform showed."),
});
export type ImportDetails = z.infer<typeof importDetailsSchema>;

/** The part of a receipt that only an import has. */
export const importedSchema = z.object({
  /** Only what the user gave. The rest of the receipt may fill a gap from the plan. */
  given: z.object({ ...importDetailsSchema.shape, searchedOn: z.string().optional() }),
  /** Where the flow diagram counts it, and why. `assumed` is a database, for want of any sign. */
  countedAs: z.object({ kind: z.enum(ROUTES), basis: z.enum(["given", "known", "name", "assumed"]) }).optional(),
  files: z.array(z.object({ name: z.string(), hash: z.string(), records: z.number(), unreadable: z.number() })),
  knownPapers: z.object({ found: z.array(z.string()), missed: z.array(z.string()) }),
  /** Why the import was taken back, if it was. */
  withdrawn: z.string().optional(),
});
export type Imported = z.infer<typeof importedSchema>;
export type ImportReceipt = Receipt & { imported: Imported };

const DETAILS = importDetailsSchema.keyof().options;
const loosely = (value: string | number): string => String(value).toLowerCase().replace(/\s+/g, " ");

/** The details that were given both times, and differ. */
export function contradictions(earlier: ImportDetails, later: ImportDetails): (keyof ImportDetails)[] {
  return DETAILS.filter((name) => {
    const [before, now] = [earlier[name], later[name]];
    return before !== undefined && now !== undefined && loosely(before) !== loosely(now);
  });
}

/** Whether files with these details are further batches of an earlier search. `planned` is the plan's query now. */
export function continues(earlier: ImportReceipt, details: ImportDetails, planned: string): boolean {
  const { given } = earlier.imported;
  if (contradictions(given, details).length > 0) return false;
  if (given.searchedOn !== undefined && given.searchedOn === details.searchedOn) return true;
  if (given.query === undefined && earlier.query !== planned) return false;
  if (given.hits === undefined) return Date.now() - Date.parse(earlier.timestamp) < DAY_MS;
  return earlier.retrieved < given.hits || given.hits === details.hits;
}
