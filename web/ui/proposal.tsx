import type { Proposal } from "../../src/operations/shapes.ts";
import { t } from "../messages/common.ts";
import { g } from "../messages/grounding.ts";
import { labelled } from "../messages/language.ts";
import { Diagnostics } from "./diagnostics.tsx";
import { Code } from "./text.tsx";

function sizeAndCost({ manual, estimatedTotal, cost }: Proposal["searches"][number]): string {
  const size = estimatedTotal === null ? t.hitsUnknown : t.hits(estimatedTotal);
  if (manual) return estimatedTotal === null ? g.notRunByLumen : `${size} · ${g.notRunByLumen}`;
  if (!cost) return `${size} · ${g.costUnknown}`;
  const effort = cost.requests === 0 ? g.free : g.cost(cost.requests, Math.ceil(cost.seconds));
  return [size, effort, ...(cost.credits ? [g.credits(cost.credits)] : [])].join(" · ");
}

/** What each source would be sent, and the cost. `brief` leaves out filters and losses. */
export function ProposalDetails({ proposal, brief }: { proposal: Proposal; brief?: boolean }) {
  return (
    <ul className="plain stack">
      {proposal.searches.map((search) => (
        <li key={`${search.database} ${search.query}`} className="stack tight">
          <div className="row between">
            <strong>{search.databaseName}</strong>
            <span className="hint">{sizeAndCost(search)}</span>
          </div>
          <Code>{search.query ?? g.cannotSearch}</Code>
          {!brief && search.filtersApplied.length > 0 && (
            <p className="hint">{labelled(t.filters, search.filtersApplied.join("; "))}</p>
          )}
          {!brief && <Diagnostics diagnostics={search.losses} />}
        </li>
      ))}
    </ul>
  );
}
