import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import type { Proposal } from "../../src/operations/shapes.ts";
import { call, hasCode } from "../api/client.ts";
import { useJob } from "../api/jobs.ts";
import { useBox } from "../api/live-box.ts";
import { useAction, useOperation } from "../api/queries.ts";
import { useStored } from "../api/stored.ts";
import { t } from "../messages/common.ts";
import { g } from "../messages/grounding.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Form, TextArea } from "../ui/field.tsx";
import { ProposalDetails } from "../ui/proposal.tsx";
import { ErrorNote, Loaded } from "../ui/states.tsx";
import { Note } from "../ui/status.tsx";
import { useStrategyDraft } from "../views/refine/strategy-draft.ts";

function ApprovalForm({ proposal, forAgent, onClose }: { proposal: Proposal; forAgent: boolean; onClose(): void }) {
  const { project } = useBox();
  const navigate = useNavigate();
  const approval = useAction("approve");
  const run = useJob("run", project);
  const citations = useJob("runCitations", project);
  const [reason, setReason] = useStored(`project:${project}:approval-reason`, "");
  const [draft] = useStrategyDraft(project, "");
  const tested = useOperation("getTest", { project }).data;

  const isPlan = proposal.kind === "plan";
  const test =
    tested?.test && (!tested.outOfDate || tested.test.planVersion === proposal.planVersion) ? tested.test : null;
  const untested = isPlan && tested !== undefined && !test;
  const refused = hasCode(approval.error, "reason-required");
  const needsReason = refused || (isPlan && (test?.analysis.broadness ?? "APPROPRIATE") !== "APPROPRIATE");

  async function approve(shortRun: boolean) {
    if (!(await approval.mutateAsync({ project, proposal: proposal.hash, reason, shortRun }).catch(() => false)))
      return;
    setReason(undefined);
    // An agent runs what it asked for by itself.
    if (forAgent || proposal.kind === "tool") return onClose();
    void (isPlan ? run.start({ project, skipTest: untested }) : citations.start({ project, proposal: proposal.hash }));
    await navigate({ to: "/projects/$project/papers", params: { project } });
  }

  return (
    <Form onSubmit={() => approve(false)}>
      <p>{g.approveHelp}</p>
      <ProposalDetails proposal={proposal} />
      {isPlan && draft && <Note tone="warn">{g.unsavedStrategy}</Note>}
      {untested && <Note tone="warn">{g.untested}</Note>}
      {needsReason && (
        <>
          <Note tone="warn">{g.outsideRange}</Note>
          <TextArea label={g.whyAsItIs} required rows={2} maxLength={2000} value={reason} onChange={setReason} />
        </>
      )}
      <ErrorNote error={!refused && approval.error} />
      <div className="row end">
        <Button kind="quiet" onClick={onClose}>
          {t.cancel}
        </Button>
        {proposal.kind !== "citations" && (
          <Button disabled={approval.isPending} onClick={() => approve(true)}>
            {g.shortRun}
          </Button>
        )}
        <Button type="submit" kind="primary" busy={approval.isPending}>
          {forAgent ? g.approve : g.approveAndContinue}
        </Button>
      </div>
    </Form>
  );
}

/** `wanted` is "plan", or the hash of a waiting proposal. */
export function ApproveDialog({ wanted, onClose }: { wanted: string; onClose(): void }) {
  const { project, waiting } = useBox();
  const asked = waiting.find(({ proposal }) => proposal.hash === wanted);
  const other = asked?.proposal.kind === "plan" ? undefined : asked?.proposal;
  // The plan is read once, so it cannot change under the reader: approving one that has changed is refused.
  const plan = useQuery({
    queryKey: ["plan to approve", project],
    queryFn: () => call("previewPlan", { project }),
    enabled: !other,
    gcTime: 0,
    meta: { live: false },
  });
  const form = (proposal: Proposal) => (
    <ApprovalForm proposal={proposal} forAgent={asked?.by.role === "agent"} onClose={onClose} />
  );
  return (
    <Dialog title={g.approveTitle} wide onClose={onClose}>
      {other ? (
        form(other)
      ) : wanted === "plan" || asked ? (
        <Loaded query={plan}>{form}</Loaded>
      ) : (
        <Note>{g.noLongerWaiting}</Note>
      )}
    </Dialog>
  );
}
