import { toRecord } from "../to-record.ts";
import { lineReader, type Reader, type Sink } from "./reader.ts";

export function readJsonLines(sink: Sink): Reader {
  return lineReader((text, line) => {
    if (!text.trim()) return;
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      return sink.reject(line, "json-invalid", "This line is not valid JSON.");
    }
    if (value && typeof value === "object" && !Array.isArray(value)) sink.add(toRecord(value), line);
    else sink.reject(line, "json-not-record", "This line is not a JSON object.");
  });
}
