export interface RecordHeading {
  name: string;
  subheadings: string[];
  major: boolean;
}

/** Reads a heading as MEDLINE writes it: "Gout/*drug therapy/prevention & control", where `*` marks a major topic. */
export function parseHeading(text: string): RecordHeading {
  const [name = "", ...subheadings] = text.split("/").map((part) => part.replaceAll("*", "").trim());
  return { name, subheadings, major: text.includes("*") };
}
