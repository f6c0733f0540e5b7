import { SYNTAX_IDS, SYNTAXES, type SyntaxId } from "../../query/syntaxes/registry.ts";
import { REMOTE_SOURCE_IDS } from "../../sources/ids.ts";

export const DEFAULT_SOURCES = ["pubmed", "europepmc", "openalex", "arxiv"];

/** Lumen can search it by itself. */
export const isSearchable = (source: string): boolean =>
  source.startsWith("library:") || REMOTE_SOURCE_IDS.some((id) => id === source);

/** Platforms with no open API: the user runs the translated query there and imports the export. */
export const PLATFORMS: readonly SyntaxId[] = SYNTAX_IDS.filter((id) => id !== "lumen" && !isSearchable(id));

export function platformName(source: string): string {
  const platform = PLATFORMS.find((id) => id === source);
  return platform ? SYNTAXES[platform].name : source;
}

/** A caller's own search function, which the caller runs and reports. */
export const isTool = (source: string): boolean => /^tool:[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u.test(source);

const squeezed = (name: string): string => name.toLowerCase().replace(/\.(com|gov)$|[\s_-]/g, "");

/** The id of a source that is named as people write it: "PubMed", "Europe PMC", "Web of Science". Any other name stays. */
export const sourceNamed = (name: string): string =>
  REMOTE_SOURCE_IDS.find((id) => id === squeezed(name)) ??
  PLATFORMS.find((id) => [id, squeezed(SYNTAXES[id].name)].includes(squeezed(name))) ??
  name;
