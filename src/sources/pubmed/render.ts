import type { Query } from "../../query/tree.ts";
import type { RenderedQuery } from "../source.ts";

function write(query: Query): string | null {
  if (query.kind === "term") return `"${query.text.replaceAll('"', " ")}"[tiab]`;
  if (query.kind !== "and" && query.kind !== "or") return null;
  const parts = query.operands.map(write);
  return parts.includes(null) ? null : `(${parts.join(` ${query.kind.toUpperCase()} `)})`;
}

export function renderPubmed(query: Query): RenderedQuery {
  const text = write(query);
  const refusal = { code: "unsupported", severity: "error", message: "Only words, AND and OR can be sent." } as const;
  return { text, filters: [], diagnostics: text === null ? [refusal] : [], link: null };
}
