import type { Proposal } from "../../../src/operations/shapes.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction } from "../../api/queries.ts";
import { usePlanToApprove } from "../../api/retrieval.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { m } from "../../messages/papers.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Checkbox, Form, TextField } from "../../ui/field.tsx";
import { ProposalDetails } from "../../ui/proposal.tsx";
import { ErrorNote, Loaded } from "../../ui/states.tsx";

interface ApprovalProps {
  onApproved(): void;
  onClose(): void;
}

/** What an update will send and cost, to be approved before it runs. */
export function UpdateApproval({ onApproved, onClose }: ApprovalProps) {
  const { project } = useBox();
  const [reason, setReason] = useStored(`project:${project}:update-reason`, "");
  const [standing, setStanding] = useStored(`project:${project}:update-standing`, false);
  const approve = useAction("approve");
  function onSuccess() {
    setReason(undefined);
    setStanding(undefined);
    onApproved();
    onClose();
  }
  const plan = usePlanToApprove(true);
  const submit = (proposal: Proposal) =>
    approve.mutate({ project, proposal: proposal.hash, reason: reason || undefined, standing }, { onSuccess });
  return (
    <Dialog wide title={m.update} onClose={onClose}>
      <Loaded query={plan}>
        {(proposal) => (
          <Form onSubmit={() => submit(proposal)}>
            <TextField label={t.reason} hint={m.reasonHelp} value={reason} onChange={setReason} maxLength={2000} />
            <Checkbox checked={standing} onChange={setStanding}>
              {m.standing}
            </Checkbox>
            <ProposalDetails proposal={proposal} />
            <ErrorNote error={approve.error} />
            <div className="row end">
              <Button onClick={onClose}>{t.close}</Button>
              <Button type="submit" kind="primary" icon="play" busy={approve.isPending}>
                {m.approveAndRun}
              </Button>
            </div>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
