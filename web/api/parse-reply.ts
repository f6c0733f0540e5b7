import { isPhrase } from "../../src/base/phrase.ts";
import { language } from "../messages/language.ts";
import { wordSourceName } from "../messages/source-names.ts";
import { type Translations, wordPhrase } from "../messages/word-phrase.ts";

const translations: Translations =
  language === "en" ? new Map() : (await import("../messages/chinese-phrases.ts")).chinesePhrases;

/** `onScreen` and the numbers are the places of a phrase's values. */
const MAY_NAME_A_SOURCE = /^(name|databaseName|sourceName|onScreen|\d+)$/;

function worded(key: string, value: unknown): unknown {
  if (typeof value === "string")
    return language !== "en" && MAY_NAME_A_SOURCE.test(key) ? wordSourceName(value) : value;
  return isPhrase(value) ? wordPhrase(value, translations) : value;
}

/** JSON from the server, with its phrases in the reader's language. */
export const parseReply = (json: string) => JSON.parse(json, worded);
