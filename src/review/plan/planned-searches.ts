import { LumenError } from "../../base/errors.ts";
import { byDoor, type Prose, say } from "../../base/phrase.ts";
import { listed, sentences } from "../../base/wording.ts";
import { strategyFor } from "../../query/overrides.ts";
import { readStrategy } from "../../query/read.ts";
import { finalQuery, type Strategy } from "../../query/strategy.ts";
import type { SyntaxId } from "../../query/syntaxes/registry.ts";
import type { Query } from "../../query/tree.ts";
import { printQuery, writeStrategy } from "../../query/write.ts";
import { REMOTE_SOURCE_IDS } from "../../sources/ids.ts";
import type { RenderedQuery, Source } from "../../sources/source.ts";
import { SourceError } from "../../sources/source-error.ts";
import type { Context } from "../project/context.ts";
import type { ReceiptSource } from "../search/receipt.ts";
import { filtersIn } from "./filters.ts";
import { limitClauses, type Plan, withLimits } from "./plan.ts";
import { isSearchable, isTool, PLATFORMS, platformName } from "./source-kinds.ts";

/** What a plan asks of one source. */
export interface PlannedSearch {
  info: ReceiptSource;
  /** Undefined when Lumen cannot search it by itself. */
  source: Source | undefined;
  strategy: Strategy;
  /** The last line, resolved, with the plan's limits. */
  query: Query;
  rendered: RenderedQuery;
  /** The plan's budget for this source. */
  mostRecords: number;
}

/** Reads a strategy or throws with every error in it. */
export function strategyOf(text: string, syntax: SyntaxId | undefined) {
  const { strategy, ...read } = readStrategy(text, { syntax });
  if (strategy) return { strategy, ...read };
  const diagnostics = read.diagnostics.filter(({ severity }) => severity === "error");
  throw new LumenError("invalid", "bad-strategy", say`The strategy cannot be read as ${read.syntax} syntax.`, {
    diagnostics,
  });
}

export function unknownSource(id: string): LumenError {
  const next = say`Lumen searches ${listed([...REMOTE_SOURCE_IDS, "library:NAME"])}, and writes queries for ${listed(PLATFORMS)}.`;
  return new LumenError("not-found", "unknown-source", say`There is no source "${id}".`, { next });
}

/** The strategy in a platform's own syntax, line by line, with the plan's limits as a last line. */
function renderForPlatform(strategy: Strategy, limits: Query[], syntax: SyntaxId) {
  const last = strategy.lines.at(-1)?.number ?? 0;
  const limited = {
    number: last + 1,
    query: { kind: "and", operands: [{ kind: "line", number: last }, ...limits] },
  } as const;
  return writeStrategy(limits.length > 0 ? { lines: [...strategy.lines, limited] } : strategy, syntax);
}

export async function plannedSearch(context: Context, plan: Plan, id: string): Promise<PlannedSearch> {
  const { strategy } = strategyOf(strategyFor(plan, id), "lumen");
  const query = withLimits(finalQuery(strategy), plan.limits);
  const common = { strategy, query, mostRecords: plan.budget.maxRecords };
  if (isSearchable(id)) {
    const source = await context.source(id);
    const rendered = source.render(query);
    const filters = rendered.filters.length > 0 ? rendered.filters : filtersIn(query);
    const mostRecords = source.info.local ? Number.POSITIVE_INFINITY : common.mostRecords;
    return { ...common, source, info: source.info, rendered: { ...rendered, filters }, mostRecords };
  }
  const platform = PLATFORMS.find((each) => each === id);
  if (!platform && !isTool(id)) throw unknownSource(id);
  const name = platformName(id);
  const written = platform
    ? renderForPlatform(strategy, limitClauses(plan.limits), platform)
    : { text: printQuery(query), diagnostics: [] };
  return {
    ...common,
    source: undefined,
    info: { id, name, platform: name, kind: platform ? "database" : "tool" },
    rendered: { ...written, filters: filtersIn(query), link: null },
  };
}

export const plannedSearches = (context: Context, plan: Plan): Promise<PlannedSearch[]> =>
  Promise.all(plan.sources.map((id) => plannedSearch(context, plan, id)));

/** The query to send. Throws when the source can search none of it, so that it fails like any other refusal. */
export function renderedQuery({ query, rendered, info }: PlannedSearch): Query {
  if (rendered.text !== null) return query;
  const reason = rendered.diagnostics.find(({ severity }) => severity === "error")?.message;
  throw new SourceError("query-refused", sentences(say`${info.name} cannot search this strategy.`, reason));
}

export const manualStep = ({ info }: PlannedSearch): Prose =>
  isTool(info.id)
    ? say`Lumen cannot search ${info.name}: its caller runs the search and reports the results.`
    : byDoor({
        terminal: `Run this query on ${info.name}, then \`lumen import FILE --source ${info.id}\`.`,
        screen: say`Run this query on ${info.name}, then drop the export on its card under “Test and refine”.`,
      });
