import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { listOf } from "../../base/wording.ts";
import { contentTerms } from "../../relevance/terms.ts";
import type { Receipt } from "../../review/search/receipt.ts";
import type { Clarification, Warning } from "../brief.ts";
import { announce } from "../events.ts";
import { Evidence } from "../evidence/evidence.ts";
import type { Logbook } from "../logbook.ts";
import type { AskRequest, Parameters } from "../request.ts";
import { type QuestionSource, Searcher, searchLimits } from "../searcher.ts";
import type { Wording } from "../wording/wording.ts";
import { conceptsOf, findCues } from "./cues.ts";
import { modelClarification } from "./model-options.ts";
import { type Sample, sampleOptions } from "./sample-options.ts";
import { CONFIDENT, dateToday, parseTimeExpression, type TimeRange } from "./time-expression.ts";

export type ClarifyRequest = Omit<AskRequest, "sources" | "project">;

/** A question as it will be searched. */
export interface Understanding {
  /** The question without its time expression. */
  text: string;
  /** The chosen scope and entity, or "". */
  focus: string;
  timeRange: TimeRange;
  /** What the person chose, if anything. */
  chosen: Parameters | undefined;
  /** The first is about dates. */
  assumptions: string[];
  /** Set when the search has to wait for an answer. */
  clarification?: Clarification;
  /** Of the sample, if one was needed. */
  receipts: Receipt[];
  warnings: Warning[];
}

const SAMPLE_SIZE = 30;
/** A question with more concepts than this, and no cue, is specific: not even a model may interrupt it. */
const MOST_CONCEPTS_FOR_A_MODEL = 4;

/** The same for two spellings of one question. */
export const questionKey = (question: string): string =>
  question
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[ ?.。]+$/, "");

const withoutBlanks = ({ timeRange, scope, entity }: Parameters): Parameters => ({
  ...(timeRange && { timeRange }),
  ...(scope && { scope }),
  ...(entity && { entity }),
});

function readAnswer(answer: string, asked: Clarification | undefined): Parameters {
  const plain = questionKey(answer);
  if (/^(?:skip|略[過过]|跳[過过])$/.test(plain)) return {};
  const options = asked?.options ?? [];
  const option = options.find(({ label }, index) => plain === questionKey(label) || plain === String(index + 1));
  if (option) return option.parameters;
  if (/^\d{1,2}$/.test(plain)) {
    const next = asked
      ? say`Choose 1 to ${options.length}, or answer in words.`
      : say`Ask the question without an answer first.`;
    throw new LumenError("invalid", "no-such-option", say`There is no option ${answer} for this question.`, { next });
  }
  const time = parseTimeExpression(answer);
  const words = time && conceptsOf(time.rest).length === 0 ? undefined : (time?.rest ?? answer);
  return withoutBlanks({ timeRange: time?.range, [asked?.type === "entity" ? "entity" : "scope"]: words });
}

/** The person's choice, from this request or else from the journal. An answer to a clarification is logged. */
async function choiceFor(
  logbook: Logbook,
  request: ClarifyRequest,
): Promise<{ chosen?: Parameters; answered?: "now" | "before" }> {
  const { question, answer } = request;
  const entries = await logbook.project.entries({ types: ["clarification-asked", "clarified"], newestFirst: true });
  const history = entries
    .map(({ event }) => event)
    .filter((event) => questionKey(event.question) === questionKey(question));
  const asked = history.find((event) => event.type === "clarification-asked")?.clarification;
  const before = history.find((event) => event.type === "clarified")?.parameters;
  const given = withoutBlanks(request);
  if (answer === undefined && Object.keys(given).length === 0) return { chosen: before, answered: before && "before" };
  const chosen = { ...(answer === undefined ? before : readAnswer(answer, asked)), ...given };
  // A limit given for one call, with nothing asked, is not an answer and does not outlast the call.
  const answers = answer !== undefined || (asked && given[asked.type === "time" ? "timeRange" : asked.type]);
  if (answers) logbook.note({ type: "clarified", question, parameters: chosen });
  return { chosen, answered: answers ? "now" : before && "before" };
}

function interpret(question: string, chosen: Parameters | undefined, wording: Wording) {
  const time = parseTimeExpression(question);
  const focus = [chosen?.entity, chosen?.scope].filter(Boolean).join(", ");
  const text = time && contentTerms(time.rest).length > 0 ? time.rest : question;
  let dates = { timeRange: {}, assumption: time ? wording.vagueDate(time.text) : wording.noDateLimit };
  if (chosen?.timeRange) dates = { timeRange: chosen.timeRange, assumption: wording.dateChosen(chosen.timeRange) };
  else if (time && time.confidence > CONFIDENT)
    dates = { timeRange: time.range, assumption: wording.dateFromWords(time.range, time.text) };
  return {
    text,
    focus,
    timeRange: dates.timeRange,
    assumptions: [dates.assumption, ...(focus ? [wording.focusChosen(focus)] : [])],
  };
}

/** A ranked search also returns records that share one common word with the question, which show nothing about it. */
function recordsAbout(text: string, { items }: Evidence): Sample["records"] {
  const terms = conceptsOf(text).flatMap((word) => contentTerms(word));
  return items
    .filter(({ reading }) => terms.filter((term) => reading.counts.has(term)).length > terms.length / 2)
    .map(({ id, record }) => ({ ...record, id }));
}

/** Settles what a question means, or returns the one clarification that it needs. */
export async function understand(
  logbook: Logbook,
  request: ClarifyRequest,
  sources: readonly QuestionSource[],
  wording: Wording,
): Promise<Understanding> {
  const { question, policy = {} } = request;
  const { context } = logbook.project;
  const { chosen, answered } = await choiceFor(logbook, request);
  const understood: Understanding = { ...interpret(question, chosen, wording), chosen, receipts: [], warnings: [] };
  if (answered === "before") understood.assumptions.push(wording.answeredBefore);
  if (!request.clarify || answered || understood.focus) return understood;

  const { text, timeRange } = understood;
  const isDated = chosen?.timeRange !== undefined || Boolean(timeRange.from || timeRange.to);
  const cues = findCues(question).filter(({ type }) => type !== "time" || !isDated);
  const hasModel = context.model !== undefined && context.settings.askEnabled;
  if (cues.length === 0 && !(hasModel && conceptsOf(text).length <= MOST_CONCEPTS_FOR_A_MODEL)) return understood;

  const names = listOf(sources.map(({ info }) => info.name));
  announce(context, `Sampling ${names} to see whether the question is ambiguous.`, { stage: "sample_started" });
  const searcher = new Searcher(logbook, sources, searchLimits(timeRange, policy));
  const evidence = new Evidence(timeRange, policy);
  evidence.add(await searcher.search([text], SAMPLE_SIZE, "preview"));
  understood.receipts = searcher.receipts;
  const sample = { text, records: recordsAbout(text, evidence), wording, today: dateToday() };

  let clarification: Clarification | null | undefined;
  if (hasModel) {
    const proposed = await modelClarification(logbook, question, sample);
    if (proposed && "failure" in proposed) {
      understood.warnings.push({ code: "model-fallback", message: wording.fallback("clarifier", proposed.failure) });
    } else if (proposed?.type !== "time" || !isDated) clarification = proposed;
  }
  for (const cue of cues) {
    if (clarification !== undefined) break;
    const options = sampleOptions(cue, sample);
    if (options.length >= 2)
      clarification = { type: cue.type, question: wording.ask[cue.type], options, basis: "sample" };
  }
  if (!clarification) {
    const isUnchecked = cues.length > 0 && searcher.receipts.some(({ status }) => status === "failed");
    if (isUnchecked) understood.assumptions.push(wording.sampleFailed);
    return understood;
  }
  logbook.note({ type: "clarification-asked", question, clarification });
  await logbook.save();
  context.notify({ type: "clarification_required", clarification });
  return { ...understood, clarification };
}
