import { escapeMarkdown, guardLineStart } from "../../text/markdown.ts";
import { oneLine } from "../../works/formats/plain-text.ts";
import type { WordedBrief } from "../brief.ts";
import { type Block, type Entry, outline, type Span } from "./outline.ts";

function span(each: Span): string {
  if (typeof each === "string") return escapeMarkdown(each);
  if ("strong" in each) return `**${escapeMarkdown(each.strong)}**`;
  // Markdown has no anchors in lists, so a link within the brief is just its number.
  return each.href.startsWith("#") ? each.text : `<${each.href}>`;
}

const line = (spans: readonly Span[]): string => guardLineStart(oneLine(spans.map(span).join("")));

const entry = ({ spans, quotes = [] }: Entry, marker: string): string =>
  [`${marker} ${line(spans)}`, ...quotes.map((quote) => `  - ${line(quote)}`)].join("\n");

function block(each: Block): string {
  if (each.kind === "heading") return `${"#".repeat(each.level)} ${line([each.text])}`;
  if (each.kind === "paragraph") return line(each.spans);
  return each.entries.map((item, index) => entry(item, each.numbered ? `${index + 1}.` : "-")).join("\n");
}

export const briefAsMarkdown = (brief: WordedBrief): string => `${outline(brief).map(block).join("\n\n")}\n`;
