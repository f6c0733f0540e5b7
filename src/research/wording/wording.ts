import type { Language } from "../brief.ts";
import { chinese, isSimplified } from "./chinese.ts";
import { english } from "./english.ts";

/** Every sentence that Lumen itself puts in a brief or a clarification. */
export type Wording = Omit<typeof english, "language"> & { language: Language };

/** A question is in Chinese when it has more Chinese characters than words of other scripts. */
export function languageOf(question: string): Language {
  const characters = question.match(/\p{sc=Han}/gu)?.length ?? 0;
  if (characters === 0 || characters < (question.match(/[a-z]+/gi)?.length ?? 0)) return "en";
  return isSimplified(question) ? "zh-Hans" : "zh-Hant";
}

export const wordingFor = (language: Language): Wording => (language === "en" ? english : chinese(language));
