import type { z } from "zod";
import type { Worded } from "../base/phrase.ts";
import { callerSearchOperations } from "./caller-searches.ts";
import { duplicateOperations } from "./duplicates.ts";
import { exportOperations } from "./exports.ts";
import { importOperations } from "./imports.ts";
import { libraryOperations } from "./libraries.ts";
import { paperOperations } from "./papers.ts";
import { planOperations } from "./plans.ts";
import { projectOperations } from "./projects.ts";
import { queryOperations } from "./queries.ts";
import { questionOperations } from "./questions.ts";
import { reportOperations } from "./reports.ts";
import { searchOperations } from "./searches.ts";
import { settingsOperations } from "./settings.ts";
import { sourceOperations } from "./sources.ts";
import { stageOperations } from "./stages.ts";
import { testOperations } from "./tests.ts";
import { tokenOperations } from "./tokens.ts";

const groups = [
  projectOperations,
  planOperations,
  testOperations,
  paperOperations,
  searchOperations,
  callerSearchOperations,
  stageOperations,
  sourceOperations,
  duplicateOperations,
  importOperations,
  questionOperations,
  exportOperations,
  reportOperations,
  queryOperations,
  libraryOperations,
  settingsOperations,
  tokenOperations,
] as const;

type Merged<Groups> = Groups extends readonly [infer First, ...infer Rest] ? First & Merged<Rest> : unknown;

/** Everything that Lumen does, by name. The terminal, HTTP, MCP and the web app all derive from it. */
export const catalogue: Merged<typeof groups> = Object.assign({}, ...groups);

export type OperationName = keyof typeof catalogue;
export type InputOf<Name extends OperationName> = z.input<(typeof catalogue)[Name]["input"]>;
export type OutputOf<Name extends OperationName> = Worded<z.output<(typeof catalogue)[Name]["output"]>>;
