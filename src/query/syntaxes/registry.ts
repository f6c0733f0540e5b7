import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { acm } from "./acm/acm.ts";
import { cochrane } from "./cochrane/cochrane.ts";
import { ebsco } from "./ebsco/ebsco.ts";
import { embase } from "./embase/embase.ts";
import { ieee } from "./ieee/ieee.ts";
import { lumen } from "./lumen/lumen.ts";
import { ovid } from "./ovid/ovid.ts";
import { proquest } from "./proquest/proquest.ts";
import { pubmed } from "./pubmed/pubmed.ts";
import { scopus } from "./scopus/scopus.ts";
import type { Syntax } from "./syntax.ts";
import { wos } from "./wos/wos.ts";

export const SYNTAXES = {
  lumen,
  pubmed,
  ovid,
  embase,
  cochrane,
  wos,
  scopus,
  ebsco,
  proquest,
  ieee,
  acm,
} as const satisfies Record<string, Syntax>;

export type SyntaxId = keyof typeof SYNTAXES;
export const SYNTAX_IDS = Object.keys(SYNTAXES) as [SyntaxId, ...SyntaxId[]];

/** Checks an id that came from outside the type checker's reach. */
export function syntaxNamed(name: string): SyntaxId {
  const id = SYNTAX_IDS.find((each) => each === String(name).toLowerCase());
  if (id) return id;
  throw new LumenError("invalid", "unknown-syntax", say`There is no syntax “${name}”.`, {
    next: say`Use one of ${SYNTAX_IDS.join(", ")}.`,
  });
}
