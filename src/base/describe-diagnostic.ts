// Apart from the schema, so that printing an error need not load zod.
import type { Diagnostic } from "./diagnostic.ts";

export function describeDiagnostic({ line, column, message }: Diagnostic): string {
  if (line === undefined) return message;
  return `Line ${line}${column === undefined ? "" : `, column ${column}`}: ${message}`;
}
