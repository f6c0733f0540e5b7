import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** The folder of labelled question sets, if the command names one. */
export const questionsFolder = process.argv[2];

export const corpusOf = (set) => join(questionsFolder, set, "corpus.jsonl.gz");

export const questionsOf = (set) =>
  gunzipSync(readFileSync(join(questionsFolder, set, "questions.jsonl.gz")))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const percentOf = (values) => (100 * values.reduce((sum, value) => sum + Number(value), 0)) / values.length;
