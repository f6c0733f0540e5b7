import { LumenError } from "../../base/errors.ts";
import { lumen } from "./lumen/lumen.ts";
import { pubmed } from "./pubmed/pubmed.ts";
import type { Syntax } from "./syntax.ts";

export const SYNTAX_IDS = ["lumen", "pubmed"] as const;
export type SyntaxId = (typeof SYNTAX_IDS)[number];

export const SYNTAXES: Readonly<Record<SyntaxId, Syntax>> = { lumen, pubmed };

/** Checks an id that came from outside the type checker's reach. */
export function syntaxNamed(name: string): SyntaxId {
  const id = SYNTAX_IDS.find((each) => each === String(name).toLowerCase());
  if (id) return id;
  throw new LumenError("invalid", "unknown-syntax", `There is no syntax “${name}”.`, {
    next: `Use one of ${SYNTAX_IDS.join(", ")}.`,
  });
}
