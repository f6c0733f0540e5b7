import { messageOf } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import type { RecordInput } from "../to-record.ts";
import { blockReader, type Reader, type Sink } from "./reader.ts";
import { readElements, type XmlElement } from "./xml-elements.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids these, yet EndNote writes what was pasted into it.
const FORBIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

/** Reads each element of these names as a document of its own, so that a malformed one spoils no other. */
export function xmlRecordReader(names: string[], read: (element: XmlElement) => RecordInput, sink: Sink): Reader {
  const opening = new RegExp(`<(${names.join("|")})(?=[\\s>])`);
  let found: XmlElement | undefined;
  const newParser = () =>
    readElements(names, (element) => {
      found = element;
    });
  let parser = newParser();
  return blockReader(opening, (block, line) => {
    const name = block.match(opening)?.[1];
    if (!name) return;
    const closing = `</${name}>`;
    const end = block.lastIndexOf(closing);
    if (end < 0)
      return sink.reject(line, "record-unfinished", say`This record has no ${closing}, so it was cut short.`);
    try {
      parser.write(block.slice(0, end + closing.length).replace(FORBIDDEN, " "));
      parser.end();
    } catch (error) {
      parser = newParser();
      const reason = messageOf(error)
        .replace(/^\d+:\d+: /, "")
        .slice(0, 100);
      return sink.reject(line, "xml-invalid", say`This record is not well-formed XML: ${reason}`);
    }
    if (found) sink.add(read(found), line);
  });
}
