import { powerSign } from "../../text/markup.ts";
import type { XmlElement } from "./xml-elements.ts";

/** The elements reached by stepping to a child of each name in turn. */
export function elementsAt(element: XmlElement | undefined, ...path: string[]): XmlElement[] {
  let found = element ? [element] : [];
  for (const name of path) {
    const children: XmlElement[] = [];
    for (const parent of found) {
      for (const child of parent.content) if (typeof child !== "string" && child.name === name) children.push(child);
    }
    found = children;
  }
  return found;
}

export const elementAt = (element: XmlElement | undefined, ...path: string[]): XmlElement | undefined =>
  elementsAt(element, ...path)[0];

/** All the text within, in order, with its line breaks. */
export function rawText({ name, content }: XmlElement): string {
  // Inside MathML, white space is only indentation.
  const isFormula = name.startsWith("mml:");
  let text = "";
  for (const child of content) {
    if (typeof child === "string") text += isFormula ? child.trim() : child;
    else {
      const inner = rawText(child);
      text += child.name === "sup" ? powerSign(text, inner) + inner : inner;
    }
  }
  return text;
}

/** All the text within, in order, on one line. */
export function textOf(element: XmlElement): string {
  // The parser's strings are views of the whole document, which one kept title would keep in memory. Joining copies.
  return ` ${rawText(element)}`.replace(/\s{2,}|[\t\r\n]/g, " ").trim();
}

export function textAt(element: XmlElement | undefined, ...path: string[]): string | undefined {
  const found = elementAt(element, ...path);
  return (found && textOf(found)) || undefined;
}
