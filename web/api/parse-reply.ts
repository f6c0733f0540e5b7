import { isPhrase } from "../../src/base/phrase.ts";
import { language } from "../messages/language.ts";
import { type Translations, wordPhrase } from "../messages/word-phrase.ts";

const translations: Translations =
  language === "en" ? new Map() : (await import("../messages/chinese-phrases.ts")).chinesePhrases;

/** JSON from the server, with its phrases in the reader's language. */
export const parseReply = (json: string) =>
  JSON.parse(json, (_, value) => (isPhrase(value) ? wordPhrase(value, translations) : value));
