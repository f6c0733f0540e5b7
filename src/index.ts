export type { Span } from "./base/diagnostic.ts";
export { LumenError } from "./base/errors.ts";
export { readRecords } from "./files/read-records.ts";
export {
  type ApprovalQuestion,
  type Decision,
  type Grounding,
  type GroundOptions,
  ground,
  type SearchOptions,
  type SearchOutcome,
} from "./middleware/ground.ts";
export type { SearchTool, ToolReply, ToolRequest } from "./middleware/tool.ts";
export { type CallOptions, type Lumen, type LumenOptions, openLumen } from "./open-lumen.ts";
export type { InputOf, OperationName, OutputOf } from "./operations/catalogue.ts";
export type { Box, Brief, Clarification, Diagnostic, Notice, Receipt } from "./operations/shapes.ts";
export { filterRecords } from "./query/filter-records.ts";
export { type TranslateOptions, type Translation, translate } from "./query/translate.ts";
export type { Confidence, Narrowing } from "./relevance/assessment.ts";
export { createPool, type Explanation, type Pool, type PoolInput } from "./relevance/pool.ts";
export type { Recall } from "./relevance/recall.ts";
export type { Claim } from "./research/brief.ts";
export { findCues } from "./research/clarify/cues.ts";
export { parseTimeExpression } from "./research/clarify/time-expression.ts";
export { renderBrief } from "./research/render/render.ts";
export { boxText } from "./review/grounding/box-text.ts";
export { AGENT_PROMPTS } from "./review/prompts/prompts.ts";
export { type Deduplication, deduplicate } from "./works/dedupe/deduplicate.ts";
export { writeRecords } from "./works/formats/write.ts";
export type { SourceRecord } from "./works/record.ts";
export type { RecordInput } from "./works/to-record.ts";
