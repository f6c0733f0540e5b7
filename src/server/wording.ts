import type { Context } from "hono";
import { inEnglish } from "../base/phrase.ts";

const wantsPhrases = (c: Context): boolean => /\bphrases\b/.test(c.req.header("Prefer") ?? "");

/** In English, unless the caller words phrases itself, as the web app does. */
export const wordedFor = (c: Context, value: unknown): unknown => (wantsPhrases(c) ? value : inEnglish(value));

export const jsonWordedFor = (c: Context, json: string): string =>
  wantsPhrases(c) ? json : JSON.stringify(inEnglish(JSON.parse(json)));
