export type { Diagnostic, Span } from "./base/diagnostic.ts";
export { LumenError } from "./base/errors.ts";
export { readRecords } from "./files/read-records.ts";
export { filterRecords } from "./query/filter-records.ts";
export type { Recall } from "./relevance/calibration.ts";
export { createPool, type Explanation, type Narrowing, type Pool, type PoolInput } from "./relevance/pool.ts";
export { type Deduplication, deduplicate } from "./works/dedupe/deduplicate.ts";
export type { SourceRecord } from "./works/record.ts";
export type { RecordInput } from "./works/to-record.ts";
