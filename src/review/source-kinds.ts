import { SYNTAX_IDS, type SyntaxId } from "../query/syntaxes/registry.ts";
import { REMOTE_SOURCE_IDS } from "../sources/registry.ts";

export const DEFAULT_SOURCES = ["pubmed", "europepmc", "openalex", "arxiv"];

/** Lumen can search it by itself. */
export const isSearchable = (source: string): boolean =>
  source.startsWith("library:") || REMOTE_SOURCE_IDS.some((id) => id === source);

/** Platforms with no open API: the user runs the translated query there and imports the export. */
export const PLATFORMS: readonly SyntaxId[] = SYNTAX_IDS.filter((id) => id !== "lumen" && !isSearchable(id));

/** A caller's own search function, which the caller runs and reports. */
export const isTool = (source: string): boolean => /^tool:[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u.test(source);
