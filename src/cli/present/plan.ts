import { plural } from "../../base/wording.ts";
import type { Proposal } from "../../operations/shapes.ts";
import type { Plan } from "../../review/plan/plan.ts";
import { blocks, count, fields, section } from "./layout.ts";
import { describeLosses } from "./receipt.ts";

export const presentStrategies = (plan: Plan, version: number): string =>
  blocks(
    section(`Strategy, plan version ${version}`, plan.strategy),
    ...Object.entries(plan.overrides).map(([source, text]) => section(`Only for ${source}`, text)),
  );

function describeCost({ cost, manual }: Proposal["searches"][number], kind: Proposal["kind"]): string {
  if (manual) return "You run this query there and import the export.";
  if (!cost) return kind === "plan" ? "unknown until the plan is tested" : "unknown";
  if (cost.requests === 0) return "no requests";
  const time = cost.seconds < 120 ? `${Math.ceil(cost.seconds)} s` : `${Math.ceil(cost.seconds / 60)} min`;
  return `${plural(cost.requests, "request")}, at least ${time}${cost.credits === null ? "" : `, ${plural(cost.credits, "credit")}`}`;
}

export const presentProposal = ({ searches, kind }: Proposal): string =>
  blocks(
    ...searches.map((search) =>
      section(
        search.databaseName,
        fields([
          ["Query", search.query ?? "This source cannot search the strategy."],
          ["Filters", search.filtersApplied.join("; ")],
          ["Not exact", describeLosses(search.losses)],
          ["Hits", search.manual ? null : count(search.estimatedTotal)],
          ["Repeats", search.repeats && `search ${search.repeats}, which was complete`],
          ["Full run", describeCost(search, kind)],
        ]),
      ),
    ),
  );
