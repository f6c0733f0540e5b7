import { z } from "zod";
import { catalogue, type OperationName, type OutputOf } from "../operations/catalogue.ts";
import type { Operation } from "../operations/operation.ts";
import { labelOf, paperLabelSchema } from "../review/advice/suggestion.ts";
import { paperSchema } from "../review/ranking/paper.ts";

export interface Tool {
  name: string;
  operation: OperationName;
  output: z.ZodType;
  /** Makes the output small enough for a model's context. */
  trim(output: unknown): unknown;
}

const TITLES_SHOWN = 5;

const whole = (name: string, operation: OperationName): Tool => {
  const { output }: Operation = catalogue[operation];
  return { name, operation, output, trim: (result) => result };
};

function trimmed<Name extends OperationName, Output extends z.ZodType>(
  name: string,
  operation: Name,
  output: Output,
  trim: (output: OutputOf<Name>) => z.input<Output>,
): Tool {
  return { name, operation, output, trim: (result) => trim(result as OutputOf<Name>) };
}

const test = catalogue.test.output;
const sourceTest = test.shape.results.valueType
  .omit({ samplePapers: true })
  .extend({ topHits: z.array(paperLabelSchema) });
const listedPaper = paperSchema
  .pick({
    key: true,
    position: true,
    confidence: true,
    reason: true,
    sources: true,
    facts: true,
    access: true,
    retracted: true,
  })
  .extend({ title: z.string().nullable() });

/** None of these approves, and each is an operation that an agent may call. */
export const TOOLS: readonly Tool[] = [
  whole("new_project", "newProject"),
  whole("get_status", "status"),
  whole("edit_box", "editBox"),
  whole("set_strategy", "setStrategy"),
  whole("edit_plan", "editPlan"),
  whole("add_known_papers", "addKnown"),
  trimmed("test_search", "test", test.extend({ results: z.record(z.string(), sourceTest) }), (run) => ({
    ...run,
    results: Object.fromEntries(
      Object.entries(run.results).map(([source, { samplePapers, ...result }]) => [
        source,
        { ...result, topHits: samplePapers.slice(0, TITLES_SHOWN).map((paper) => labelOf(paper.id, paper)) },
      ]),
    ),
  })),
  whole("plan_search", "planSearch"),
  whole("run_search", "run"),
  trimmed(
    "search_recap",
    "searchRecap",
    catalogue.searchRecap.output.omit({ records: true }),
    ({ records: _records, ...recap }) => recap,
  ),
  trimmed("list_papers", "listPapers", catalogue.listPapers.output.extend({ items: z.array(listedPaper) }), (page) => ({
    ...page,
    items: page.items.map((paper) => listedPaper.parse({ ...paper, title: paper.record.title ?? null })),
  })),
  whole("get_paper", "getPaper"),
  whole("work_on_stage", "workOnStage"),
  whole("ask", "ask"),
];
