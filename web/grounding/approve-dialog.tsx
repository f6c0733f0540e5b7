import { useNavigate } from "@tanstack/react-router";
import type { Proposal, TestRun } from "../../src/operations/shapes.ts";
import { hasCode } from "../api/client.ts";
import { useJob } from "../api/jobs.ts";
import { useBox } from "../api/live-box.ts";
import { useAction, useOperation } from "../api/queries.ts";
import { usePlanToApprove } from "../api/retrieval.ts";
import { useStored } from "../api/stored.ts";
import { t } from "../messages/common.ts";
import { g } from "../messages/grounding.ts";
import { listOf } from "../messages/language.ts";
import { r } from "../messages/refine.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Form, TextArea } from "../ui/field.tsx";
import { ProposalDetails } from "../ui/proposal.tsx";
import { ErrorNote, Loaded } from "../ui/states.tsx";
import { Badge, Note, Warnings } from "../ui/status.tsx";
import { useStrategyDraft } from "../views/refine/strategy-draft.ts";
import { failedSources, missedKnown, totalHits, VerdictBadge } from "../views/refine/test-findings.tsx";

/** What the test found, which is what the researcher is vouching for. */
function Tested({ test }: { test: TestRun }) {
  const { found, total } = test.diagnosis.knownRecall;
  const [missed, failed] = [missedKnown(test), failedSources(test)];
  return (
    <>
      <div className="row">
        <strong className="lead">{totalHits(test)}</strong>
        <VerdictBadge broadness={test.analysis.broadness} />
        {total > 0 && <Badge>{r.knownSummary(found, total)}</Badge>}
      </div>
      <Warnings
        warnings={[
          ...(missed > 0 ? [r.missesKnown(missed)] : []),
          ...(failed.length > 0 ? [g.failedTest(listOf(failed))] : []),
        ]}
      />
    </>
  );
}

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
      {isPlan && test && <Tested test={test} />}
      {isPlan && draft && <Note tone="warn">{g.unsavedStrategy}</Note>}
      {untested && <Note tone="warn">{g.untested}</Note>}
      {needsReason && <Note tone="warn">{g.outsideRange}</Note>}
      <TextArea
        label={needsReason ? g.whyAsItIs : g.optionalReason}
        required={needsReason}
        rows={1}
        maxLength={2000}
        value={reason}
        onChange={setReason}
      />
      <p className="hint">{g.approveHelp}</p>
      <ProposalDetails proposal={proposal} />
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
  const { waiting } = useBox();
  const asked = waiting.find(({ proposal }) => proposal.hash === wanted);
  const other = asked?.proposal.kind === "plan" ? undefined : asked?.proposal;
  const plan = usePlanToApprove(!other);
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
