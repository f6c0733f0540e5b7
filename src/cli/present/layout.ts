import { createRequire } from "node:module";
import { formatCount } from "../../base/wording.ts";

export const WIDTH = Math.max(60, Math.min(process.stdout.columns || 100, 120));

const require = createRequire(import.meta.url);
const measure = (text: string): number => (require("string-width") as typeof import("string-width")).default(text);

// Measuring needs Unicode tables that are slow to load, and these characters are all one column wide.
const widthOf = (text: string): number =>
  /^[ -~\u00a0-\u00ac\u00ae-\u024fΔ→·…–—█]*$/.test(text) ? text.length : measure(text);

const pad = (text: string, width: number): string => " ".repeat(Math.max(0, width - widthOf(text)));

/** An unknown count must never look like zero. */
export const count = (value: number | null): string => (value === null ? "unknown" : formatCount(value));

/** One line of at most `width` columns. */
export function clip(text: string, width: number): string {
  const line = text.replace(/\s+/g, " ");
  if (widthOf(line) <= width) return line;
  const characters = [...line].slice(0, width - 1);
  while (widthOf(characters.join("")) >= width) characters.pop();
  return `${characters.join("")}…`;
}

/** Breaks at spaces, and between Chinese characters. */
export function wrap(text: string, width = WIDTH): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    let line = "";
    for (const piece of paragraph.split(/(?<= )|(?<=[\u3000-\u9fff])/)) {
      if (line && widthOf(line + piece.trimEnd()) > width) {
        lines.push(line.trimEnd());
        line = "";
      }
      line += piece;
    }
    return [...lines, line.trimEnd()];
  });
}

/** Wrapped text with `lead` before its first line and the rest aligned beneath. */
export const hanging = (lead: string, text: string): string =>
  lead + wrap(text, WIDTH - widthOf(lead)).join(`\n${pad("", widthOf(lead))}`);

export const bullets = (items: readonly string[], mark = "- "): string =>
  items.map((item) => hanging(mark, item)).join("\n");

export type FieldRow = [label: string, value: string | readonly string[] | null | undefined];

/** Labels beside their values. A row with no value is left out, and a list becomes bullets. */
export function fields(rows: readonly FieldRow[]): string {
  const present = rows.flatMap(([label, value]) => (value?.length ? [{ label, value }] : []));
  const width = Math.max(...present.map(({ label }) => widthOf(label))) + 2;
  return present
    .flatMap(({ label, value }) => {
      const lead = label + pad(label, width);
      if (typeof value === "string") return hanging(lead, value);
      return value.map((item, index) => hanging(`${index === 0 ? lead : pad("", width)}- `, item));
    })
    .join("\n");
}

/** Aligned columns. A heading that ends in ">" aligns its column to the right; the last column is clipped to fit. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const all = [headings.map((heading) => heading.replace(/>$/, "")), ...rows];
  const widths = headings.map((_, column) => all.reduce((most, row) => Math.max(most, widthOf(row[column] ?? "")), 0));
  const room = Math.max(20, WIDTH - widths.slice(0, -1).reduce((sum, width) => sum + width + 2, 0));
  const cell = (text: string, column: number) => {
    if (headings[column]?.endsWith(">")) return pad(text, widths[column] ?? 0) + text;
    return column === headings.length - 1 ? clip(text, room) : text + pad(text, widths[column] ?? 0);
  };
  return all.map((row) => row.map(cell).join("  ").trimEnd()).join("\n");
}

export const heading = (title: string): string => `── ${title} ${"─".repeat(Math.max(2, WIDTH - widthOf(title) - 4))}`;

/** Blocks with a blank line between them. Empty ones are left out. */
export const blocks = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join("\n\n");

export const section = (title: string, body: string): string => body && `${heading(title)}\n${body}`;
