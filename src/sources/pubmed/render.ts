import type { Query } from "../../query/tree.ts";
import { writeStrategy } from "../../query/write.ts";
import { linkTo, unsearchable } from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";

export function renderPubmed(query: Query): RenderedQuery {
  const { text, diagnostics } = writeStrategy({ lines: [{ number: 1, query }] }, "pubmed", { flatten: true });
  if (text === null) return unsearchable(diagnostics);
  return { text, filters: [], diagnostics, link: linkTo("https://pubmed.ncbi.nlm.nih.gov/", { term: text }) };
}
