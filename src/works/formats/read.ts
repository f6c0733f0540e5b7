import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { Collector } from "./collector.ts";
import { HEAD_CHARACTERS, openReader } from "./detect.ts";
import type { Reader, RecordBatch } from "./reader.ts";

/** Every line ends in "\n", and the byte-order marks of files that were joined are gone. */
function lineEndEvener(): (chunk: string, keepsCrLf?: boolean) => string {
  let endedInReturn = false;
  return (chunk, keepsCrLf) => {
    const text = endedInReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    if (chunk) endedInReturn = chunk.endsWith("\r");
    const even = text.includes("\r") ? text.replace(keepsCrLf ? /\r(?!\n)/g : /\r\n?/g, "\n") : text;
    return even.replaceAll("\ufeff", "");
  };
}

/** The records in a file's text, in batches, whatever its format. `name` is for messages only. */
export async function* parseRecords(
  chunks: AsyncIterable<string> | Iterable<string>,
  name: string,
): AsyncIterable<RecordBatch> {
  const collector = new Collector();
  const even = lineEndEvener();
  let reader: Reader | undefined;
  let head = "";

  async function read(text: string, isLast: boolean): Promise<RecordBatch> {
    try {
      if (!reader) {
        head += text;
        if (head.length < HEAD_CHARACTERS && !isLast) return collector.take();
        reader = await openReader(head.slice(0, HEAD_CHARACTERS), collector);
        reader.write(head);
      } else reader.write(text);
      if (!isLast) return collector.take();
      reader.end();
      return collector.finish();
    } catch (error) {
      if (!(error instanceof LumenError)) throw error;
      const { message, next, diagnostics } = error.prose;
      throw new LumenError(error.kind, error.code, say`Cannot read ${name}: ${message}`, { next, diagnostics });
    }
  }

  for await (const chunk of chunks) yield await read(even(chunk, reader?.takesCrLf), false);
  yield await read("", true);
}
