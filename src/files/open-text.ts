import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { pipeline, Readable } from "node:stream";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import { explainFileError } from "./file-error.ts";

/** A path, or an upload. */
export type FileInput = string | { name: string; bytes: Uint8Array };

export const nameOf = (file: FileInput): string => (typeof file === "string" ? basename(file) : file.name);

const CHUNK_BYTES = 256 * 1024;
const HEAD_BYTES = 1024;
/** Records pack to about a tenth of their size. Gzip can reach a thousandth. */
const MOST_EXPANSION = 300;
const ALWAYS_UNPACKED_BYTES = 20 * 2 ** 20;

function* slices(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** The same bytes, with a first chunk long enough to say what they are. A pipe may give less at a time. */
async function* withWholeHead(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  for await (const chunk of chunks) {
    if (!head) yield chunk;
    else if (head.length + chunk.length < HEAD_BYTES) head = Buffer.concat([head, chunk]);
    else {
      yield Buffer.concat([head, chunk]);
      head = undefined;
    }
  }
  if (head?.length) yield head;
}

async function* unpacked(packed: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Uint8Array> {
  const { createGunzip } = await import("node:zlib");
  // An error reaches the loop that reads the last stream, so the callback has nothing to add.
  const gunzip = pipeline(Readable.from(packed), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  let size = 0;
  for await (const chunk of gunzip) {
    size += chunk.length;
    if (size > Math.max(ALWAYS_UNPACKED_BYTES, gunzip.bytesWritten * MOST_EXPANSION)) {
      const message = say`Cannot read ${name}: it unpacks to more than ${MOST_EXPANSION} times its size.`;
      throw new LumenError("too-large", "file-too-large", message, {
        next: say`If that is right, unpack it yourself.`,
      });
    }
    yield chunk;
  }
}

async function* openBytes(file: FileInput): AsyncGenerator<Uint8Array> {
  const chunks = withWholeHead(
    typeof file === "string" ? createReadStream(file, { highWaterMark: CHUNK_BYTES }) : slices(file.bytes),
  );
  try {
    const { value: head, done } = await chunks.next();
    if (done) return;
    const all = (async function* () {
      yield head;
      yield* chunks;
    })();
    if (head[0] !== 0x1f || head[1] !== 0x8b) return yield* all;
    yield* unpacked(all, nameOf(file));
  } finally {
    await chunks.return(undefined);
  }
}

/**
 * A file's text in chunks, unpacked if it is gzipped. It is in `encoding` unless it names its own, by a byte-order
 * mark or an XML declaration. Bytes that do not fit are an error, never a replacement character.
 */
export async function* openText(file: FileInput, encoding = "utf-8"): AsyncGenerator<string> {
  const { getEncoding } = await import("encoding-sniffer/sniffer");
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const defaultEncoding = checkEncoding(encoding);
  try {
    for await (const bytes of openBytes(file)) {
      const isFirst = !decoder;
      decoder ??= new TextDecoder(getEncoding(bytes, { defaultEncoding }), { fatal: true });
      const text = decoder.decode(bytes, { stream: true });
      // Archives, workbooks and unmarked UTF-16 can pass for UTF-8, but all have a zero near their start.
      if (isFirst && text.slice(0, 16).includes("\0")) throw notText(file, decoder.encoding);
      yield text;
    }
    decoder?.decode();
  } catch (error) {
    if (error instanceof TypeError || error instanceof RangeError)
      throw notText(file, decoder?.encoding ?? encoding, error);
    throw explainFileError(error, "read", typeof file === "string" ? file : file.name);
  }
}

function checkEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch (cause) {
    const next = say`Name one such as utf-8, windows-1252, macintosh, utf-16le or gbk.`;
    throw new LumenError("invalid", "encoding-unknown", say`There is no encoding called "${label}".`, { next, cause });
  }
}

function notText(file: FileInput, encoding: string, cause?: unknown): LumenError {
  const message = say`Cannot read ${nameOf(file)}: it is not text in the ${encoding.toUpperCase()} encoding.`;
  const next = byDoor({
    terminal:
      'Save it as UTF-8 text (in Excel, as "CSV UTF-8"; a workbook, PDF or ZIP file cannot be read). ' +
      "For a file of records you can instead name its encoding: Excel's plain CSV usually needs --encoding windows-1252.",
    screen: say`Save it as UTF-8 text (in Excel, as "CSV UTF-8"; a workbook, PDF or ZIP file cannot be read).`,
  });
  return new LumenError("invalid", "file-encoding", message, { cause, next });
}
