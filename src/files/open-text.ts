import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { pipeline, Readable } from "node:stream";
import { LumenError } from "../base/errors.ts";
import { explainFileError } from "./file-error.ts";

/** A path, or an upload. */
export type FileInput = string | { name: string; bytes: Uint8Array };

export const nameOf = (file: FileInput): string => (typeof file === "string" ? basename(file) : file.name);

const CHUNK_BYTES = 256 * 1024;
const HEAD_BYTES = 1024;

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
    const { createGunzip } = await import("node:zlib");
    // An error reaches the loop that reads the last stream, so the callback has nothing to add.
    yield* pipeline(Readable.from(all), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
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
  try {
    for await (const bytes of openBytes(file)) {
      decoder ??= new TextDecoder(getEncoding(bytes, { defaultEncoding: encoding }), { fatal: true });
      const text = decoder.decode(bytes, { stream: true });
      if (text.includes("\0")) throw notText(file);
      yield text;
    }
    decoder?.decode();
  } catch (error) {
    if (error instanceof TypeError || error instanceof RangeError) throw notText(file, error);
    throw explainFileError(error, "read", typeof file === "string" ? file : file.name);
  }
}

function notText(file: FileInput, cause?: unknown): LumenError {
  return new LumenError("invalid", "file-encoding", `${nameOf(file)} is not text in the UTF-8 encoding.`, {
    cause,
    next: 'Save it as UTF-8 text: in Excel, choose "CSV UTF-8". Workbooks, Word files, PDFs and ZIP archives are not read.',
  });
}
