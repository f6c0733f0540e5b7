import { readJsonLines } from "./json-lines.ts";
import type { RecordBatch, Sink } from "./reader.ts";

export async function* parseRecords(chunks: AsyncIterable<string>, _name: string): AsyncIterable<RecordBatch> {
  let batch: RecordBatch = { records: [], problems: [] };
  const sink: Sink = {
    add: (record) => batch.records.push(record),
    reject: (line, code, message) => batch.problems.push({ code, severity: "error", message, line }),
    warn: (line, code, message) => batch.problems.push({ code, severity: "warning", message, line }),
  };
  const reader = readJsonLines(sink);
  for await (const text of chunks) {
    reader.write(text);
    yield batch;
    batch = { records: [], problems: [] };
  }
  reader.end();
  yield batch;
}
