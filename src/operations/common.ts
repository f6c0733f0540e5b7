import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import type { Download } from "../files/download.ts";
import type { FileInput } from "../files/read-records.ts";
import type { Context } from "../review/project/context.ts";

export const sentence = z.string().trim().min(1).max(2000);
export const reason = z.string().max(2000).optional().describe("Why. It is logged, and appears in the report.");

/** A path on the caller's own machine, or an upload. */
export const fileSchema = z.union([
  z.string().min(1),
  z.strictObject({ name: z.string().max(255), base64: z.base64() }),
]);

export const encoding = z.string().max(40).optional().describe('For files that are not UTF-8, such as "windows-1252".');

export function fileInput(context: Context, file: z.infer<typeof fileSchema>): FileInput {
  if (typeof file !== "string") return { name: file.name, bytes: Buffer.from(file.base64, "base64") };
  if (context.local) return file;
  throw new LumenError("forbidden", "no-server-files", say`Files on the server cannot be read by path.`, {
    next: say`Upload the file as { name, base64 }.`,
  });
}

/** The output of an operation that gives a file. HTTP streams it as the body, and the terminal writes it. */
export const downloadSchema = z.custom<Download>();

export const isDownload = (output: unknown): output is Download =>
  Symbol.asyncIterator in Object(Reflect.get(Object(output), "chunks"));

export const pageFields = {
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(1000).default(50),
};

export const pageSchema = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), total: z.number(), nextOffset: z.number().nullable() });

export function pageOf<Item>(all: readonly Item[], { offset, limit }: { offset: number; limit: number }) {
  return {
    items: all.slice(offset, offset + limit),
    total: all.length,
    nextOffset: offset + limit < all.length ? offset + limit : null,
  };
}
