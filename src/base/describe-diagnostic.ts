// Apart from the schema, so that printing an error need not load zod.
import type { Diagnostic } from "./diagnostic.ts";
import { english, type Prose, say, type Worded } from "./phrase.ts";

export function locatedMessage({ line, column, message }: Diagnostic): Prose {
  if (line === undefined) return message;
  return column === undefined ? say`Line ${line}: ${message}` : say`Line ${line}, column ${column}: ${message}`;
}

export const diagnosticInEnglish = (diagnostic: Diagnostic): Worded<Diagnostic> => ({
  ...diagnostic,
  message: english(diagnostic.message),
});

export const describeDiagnostic = (diagnostic: Diagnostic): string => english(locatedMessage(diagnostic));
