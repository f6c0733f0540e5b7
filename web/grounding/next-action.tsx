import { useNavigate } from "@tanstack/react-router";
import { useJob } from "../api/jobs.ts";
import { useBox } from "../api/live-box.ts";
import { useAction } from "../api/queries.ts";
import { useRetrieval } from "../api/retrieval.ts";
import { actionNames, g } from "../messages/grounding.ts";
import { labelled } from "../messages/language.ts";
import { useAddress } from "../shell/address.ts";
import { Button } from "../ui/button.tsx";
import { ProposalDetails } from "../ui/proposal.tsx";
import { ErrorNote } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";

/** The proposals that wait for the researcher, each with what it will run and cost. */
function Waiting() {
  const { project, waiting } = useBox();
  const [, setAddress] = useAddress();
  const decline = useAction("decline");
  return waiting.map(({ proposal, by }) => (
    <div key={proposal.hash} className="waiting stack">
      <strong role="alert">{g.waitsForYou(by.name)}</strong>

      <div className="row">
        <Button kind="primary" onClick={() => setAddress({ approve: proposal.hash })}>
          {g.review}
        </Button>
        <Button busy={decline.isPending} onClick={() => decline.mutate({ project, proposal: proposal.hash })}>
          {g.decline}
        </Button>
      </div>
      <ErrorNote error={decline.error} />
      <ProposalDetails proposal={proposal} brief />
    </div>
  ));
}

export function NextAction() {
  const { project, nextAction, waiting, approval, running, unfinished } = useBox();
  const navigate = useNavigate();
  const [, setAddress] = useAddress();
  const test = useJob("test", project);
  const retrieval = useRetrieval();
  const withdraw = useAction("decline");
  if (waiting.length > 0) return <Waiting />;

  const { action, description, database, due } = nextAction;
  const open = (view: "" | "/papers" | "/audit", place: { hash?: string; search?: { tab: string } } = {}) =>
    navigate({ to: `/projects/$project${view}`, params: { project }, ...place });
  const searching = running || retrieval.own !== undefined;
  const steps: Record<typeof action, () => unknown> = {
    test_search: () => Promise.all([open(""), test.start({ project })]),
    refine_query: () => open("", { hash: "advice" }),
    approve_plan: () => setAddress({ approve: "plan" }),
    search_database: () => Promise.all([open("/papers"), searching || retrieval.start()]),
    import_results: () => open("", { hash: `source-${database}` }),
    synthesize_results: () => open("/papers"),
    validate_results: () => open("/audit", { search: { tab: "bias" } }),
    write_report: () => open("/audit", { search: { tab: "report" } }),
  };
  const underWay = searching ? g.showProgress : unfinished.length > 0 && g.resume;
  const label = (action === "search_database" && underWay) || actionNames[action];
  return (
    <>
      <p>{description}</p>
      {due && <p className="hint">{labelled(g.due, due)}</p>}
      {database?.startsWith("tool:") ? (
        <p className="hint">{g.agentSearches}</p>
      ) : (
        <Button kind="primary" icon="arrow" busy={action === "test_search" && test.running} onClick={steps[action]}>
          {label}
        </Button>
      )}
      {approval && (
        <div className="row between">
          <Badge tone="good" icon="check">
            {g.approvedBy(approval.by.name)}
          </Badge>
          <Button kind="quiet" small busy={withdraw.isPending} onClick={() => withdraw.mutate({ project })}>
            {g.withdraw}
          </Button>
        </div>
      )}
      <ErrorNote error={withdraw.error} />
    </>
  );
}
