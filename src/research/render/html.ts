import { escapeUTF8 } from "entities/escape";
import type { WordedBrief } from "../brief.ts";
import { type Block, type Entry, outline, type Span } from "./outline.ts";

const STYLE =
  ":root{color-scheme:light dark}body{font:1rem/1.6 system-ui,sans-serif;max-width:46rem;margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}" +
  "li{margin:.5rem 0}blockquote{margin:.3rem 0;padding-left:1rem;border-left:3px solid #8886}:target{background:#fc04}";

function span(each: Span): string {
  if (typeof each === "string") return escapeUTF8(each);
  if ("strong" in each) return `<strong>${escapeUTF8(each.strong)}</strong>`;
  return `<a href="${escapeUTF8(each.href)}">${escapeUTF8(each.text)}</a>`;
}

const line = (spans: readonly Span[]): string => spans.map(span).join("");

function entry({ spans, anchor, quotes = [] }: Entry): string {
  const quoted = quotes.map((quote) => `<blockquote>${line(quote)}</blockquote>`).join("");
  return `<li${anchor ? ` id="${escapeUTF8(anchor)}"` : ""}>${line(spans)}${quoted}</li>`;
}

function block(each: Block): string {
  if (each.kind === "heading") return `<h${each.level}>${escapeUTF8(each.text)}</h${each.level}>`;
  if (each.kind === "paragraph") return `<p>${line(each.spans)}</p>`;
  const tag = each.numbered ? "ol" : "ul";
  return [`<${tag}>`, ...each.entries.map(entry), `</${tag}>`].join("\n");
}

/** One page that needs no other file and runs no script. */
export const briefAsHtml = (brief: WordedBrief): string => `<!doctype html>
<html lang="${brief.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeUTF8(brief.question)}</title>
<style>${STYLE}</style>
</head>
<body><main>
${outline(brief).map(block).join("\n")}
</main></body>
</html>
`;
