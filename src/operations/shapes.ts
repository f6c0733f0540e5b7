// The shapes that hold prose, as callers get them.
import type * as diagnostics from "../base/diagnostic.ts";
import type { Worded } from "../base/phrase.ts";
import type * as reports from "../report/document.ts";
import type * as flows from "../report/flow/flow.ts";
import type * as briefs from "../research/brief.ts";

// It adds the notices of `ask` to `Notice`, and nothing else brings its declarations into a user's program.
export type {} from "../research/events.ts";

import type * as suggestions from "../review/advice/suggestion.ts";
import type * as diagnoses from "../review/diagnosis/diagnosis.ts";
import type * as boxes from "../review/grounding/box.ts";
import type * as contexts from "../review/project/context.ts";
import type * as papers from "../review/ranking/paper.ts";
import type * as remedies from "../review/remedies/remedy.ts";
import type * as proposals from "../review/search/proposal.ts";
import type * as receipts from "../review/search/receipt.ts";
import type * as analyses from "../review/testing/broadness.ts";
import type * as tests from "../review/testing/test-run.ts";
import type * as events from "./stream-events.ts";

export type Diagnostic = Worded<diagnostics.Diagnostic>;
export type Report = Worded<reports.Report>;
export type Item = Worded<reports.Item>;
export type Flow = Worded<flows.Flow>;
export type FlowLine = Worded<flows.FlowLine>;
export type Brief = Worded<briefs.Brief>;
export type Clarification = Worded<briefs.Clarification>;
export type Preview = Worded<suggestions.Preview>;
export type Suggestion = Worded<suggestions.Suggestion>;
export type Effect = Worded<suggestions.Effect>;
export type PoolSummary = Worded<suggestions.PoolSummary>;
export type LineCount = Worded<diagnoses.LineCount>;
export type KnownCell = Worded<diagnoses.KnownCell>;
export type Box = Worded<boxes.Box>;
export type Notice = Worded<contexts.Notice>;
export type Paper = Worded<papers.Paper>;
export type Action = Worded<remedies.Action>;
export type Remedy = Worded<remedies.Remedy>;
export type Proposal = Worded<proposals.Proposal>;
export type Receipt = Worded<receipts.Receipt>;
export type Analysis = Worded<analyses.Analysis>;
export type TestRun = Worded<tests.TestRun>;
export type SourceTest = Worded<tests.SourceTest>;
export type StreamEvent = Worded<events.StreamEvent>;
