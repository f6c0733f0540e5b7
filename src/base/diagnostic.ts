import { z } from "zod";
import { proseSchema } from "./prose-schema.ts";

/** String offsets in the text as it was given, end exclusive. */
export const spanSchema = z.object({ from: z.number(), to: z.number() });
export type Span = z.infer<typeof spanSchema>;

/** A problem in a user's query or file, or a change of meaning in a translation. */
export const diagnosticSchema = z.object({
  code: z.string(),
  severity: z.enum(["error", "warning", "note"]),
  message: proseSchema,
  span: spanSchema.optional(),
  /** Counted from 1, in the text or file as given. */
  line: z.number().optional(),
  column: z.number().optional(),
  /** What the change does to the whole search, so a clause widened under NOT is `narrower`. */
  effect: z.enum(["broader", "narrower", "dropped"]).optional(),
  /** Text to put in place of `span`, given only where the fix is certain. */
  fix: z.string().optional(),
});
export type Diagnostic = z.infer<typeof diagnosticSchema>;

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");
