import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { formatCount } from "../base/wording.ts";
import { type FileInput, nameOf, openText } from "./open-text.ts";

/** A whole file as text. One of more than `limit` characters is refused without being read to its end. */
export async function readText(file: FileInput, limit: number, encoding?: string): Promise<string> {
  let text = "";
  for await (const chunk of openText(file, encoding)) {
    text += chunk;
    if (text.length > limit) {
      const message = say`${nameOf(file)} is longer than the limit of ${formatCount(limit)} characters.`;
      throw new LumenError("too-large", "file-too-large", message, { next: say`Check that it is the file you meant.` });
    }
  }
  return text;
}
