import { SaxesParser } from "saxes";

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  /** Text and elements in document order. */
  readonly content: (XmlElement | string)[];
}

/** Real records nest about 20 deep, in MathML. */
const MAX_DEPTH = 200;

export interface ElementReader {
  /** The name of the document's outermost element, once it has been seen. */
  readonly root: string | undefined;
  /** Throws at XML that is not well formed. */
  write(chunk: string): void;
  /** Throws if the document is unfinished. */
  end(): void;
}

/** Hands over each element named in `wanted` as it closes, and keeps nothing else. Entities of a DTD are never expanded. */
export function readElements(
  wanted: readonly string[],
  take: (element: XmlElement, line: number) => void,
): ElementReader {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let root: string | undefined;
  let line = 0;
  const addText = (text: string) => void open.at(-1)?.content.push(text);
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    root ??= name;
    if (open.length === 0) {
      if (!wanted.includes(name)) return;
      line = parser.line;
    }
    if (open.length >= MAX_DEPTH) parser.fail(`elements nest more than ${MAX_DEPTH} deep.`);
    const element = { name, attributes, content: [] };
    open.at(-1)?.content.push(element);
    open.push(element);
  });
  parser.on("closetag", () => {
    const element = open.pop();
    if (element && open.length === 0) take(element, line);
  });
  return {
    get root() {
      return root;
    },
    write: (chunk) => void parser.write(chunk),
    end: () => void parser.close(),
  };
}
