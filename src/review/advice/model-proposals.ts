import { z } from "zod";
import type { Model } from "../../model/model.ts";
import { readStrategy } from "../../query/read.ts";
import { sharedFields } from "../../query/shape.ts";
import { finalQuery } from "../../query/strategy.ts";
import { childrenOf, nodesOf, type Query } from "../../query/tree.ts";
import type { Examination } from "../diagnosis/examine.ts";
import { modelCalled } from "../project/model-calls.ts";
import type { Project } from "../project/project.ts";
import { describeEdit, MOST_TERMS, type Tried, tryOut } from "./candidates.ts";
import system from "./propose-edits.md?raw";
import { editSchema, type ModelUse, type QueryEdit, type SuggestionType } from "./suggestion.ts";

const TEMPERATURE = 0.3;
const TIMEOUT_MS = 45_000;
const TITLES_SHOWN = 10;
const MOST_PROPOSALS = 3;
const LONGEST_RATIONALE = 400;

const replySchema = z.object({
  edits: z.array(
    z.object({
      kind: z.enum(["require", "exclude", "widen", "replace", "remove"]),
      line: z.number().nullable(),
      target: z.string().nullable(),
      clause: z.string().nullable(),
      rationale: z.string(),
    }),
  ),
});

function promptFor({ state: { choices } }: Project, examinations: readonly Examination[], aim: string): string {
  const places = Array.from({ length: TITLES_SHOWN }, (_, place) => place);
  const titles = places.flatMap((place) => examinations.flatMap(({ sample }) => sample[place]?.title ?? []));
  const missed = examinations.flatMap(({ known }) =>
    known.flatMap(({ found, record }) => (found === false && record?.title) || []),
  );
  const sources = examinations.map(({ probe, total, lines }) => ({
    name: probe.source.info.name,
    hits: total,
    query: probe.search.rendered.text,
    hitsByLine: Object.fromEntries(lines.map(({ number, hits }) => [number ?? "limits", hits])),
  }));
  return JSON.stringify({
    question: choices.question,
    aim,
    strategy: choices.plan.strategy,
    limits: choices.plan.limits,
    sources,
    titles: [...new Set(titles)].slice(0, TITLES_SHOWN),
    knownPapersMissed: [...new Set(missed)].slice(0, TITLES_SHOWN),
  });
}

/** The type and description come from the edit itself, so a model cannot call it something that it is not. */
function typeOf(edit: QueryEdit, clause: Query | undefined, narrows: boolean): SuggestionType {
  if (!narrows) return edit.kind === "remove" || clause?.kind === "date" ? "RELAX_FILTERS" : "BROADEN_SYNONYMS";
  if (edit.kind === "exclude") return "ADD_EXCLUSION_TERM";
  if (!clause) return "DROP_NOISY_TERM";
  if (clause.kind === "date") return "NARROW_DATE_RANGE";
  if (clause.kind === "near") return "TIGHTEN_TO_PROXIMITY";
  if (clause.kind === "limit" || sharedFields(clause)?.includes("abstract") === false) return "ADD_FIELD_RESTRICTION";
  return edit.kind === "replace" ? "DROP_NOISY_TERM" : "ADD_CONCEPT_BLOCK";
}

function read(
  project: Project,
  { rationale, target, ...fields }: z.infer<typeof replySchema>["edits"][number],
): Tried[] {
  const { data: edit } = editSchema.safeParse({ ...fields, target: target ?? undefined });
  if (!edit) return [];
  const strategy = "clause" in edit ? readStrategy(edit.clause, { syntax: "lumen" }).strategy : null;
  const clause = strategy ? finalQuery(strategy) : undefined;
  if (clause && nodesOf(clause).filter((node) => childrenOf(node).length === 0).length > MOST_TERMS) return [];
  const common = {
    edit,
    source: null,
    origin: "model",
    description: describeEdit(edit),
    rationale: rationale.slice(0, LONGEST_RATIONALE),
  } as const;
  return tryOut(project.state.choices.plan, { ...common, type: "ADD_CONCEPT_BLOCK" }).map(({ candidate, trial }) => ({
    trial,
    candidate: { ...candidate, type: typeOf(edit, clause, trial.canLose) },
  }));
}

/** Asks once, and logs the call whatever comes of it. */
export async function modelProposals(
  project: Project,
  model: Model,
  examinations: readonly Examination[],
  aim: string,
): Promise<{ tried: Tried[]; use: Omit<ModelUse, "shown"> }> {
  const outcome = await model.generate({
    system,
    prompt: promptFor(project, examinations, aim),
    schema: replySchema,
    temperature: TEMPERATURE,
    timeoutMs: TIMEOUT_MS,
    signal: project.context.signal,
  });
  const { event, blob } = modelCalled("refine", outcome);
  const edits = outcome.ok ? outcome.reply.edits.slice(0, MOST_PROPOSALS) : [];
  const use = {
    name: model.name,
    proposed: edits.length,
    failure: outcome.ok ? null : outcome.reason,
    transcript: blob.hash,
  };
  await project.append([event], { blobs: [blob] });
  return { tried: edits.flatMap((each) => read(project, each)), use };
}
