import type { InputOf } from "../../../src/operations/catalogue.ts";
import { useOperation } from "../../api/queries.ts";
import { r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorNote, Loaded } from "../../ui/states.tsx";
import { Warnings } from "../../ui/status.tsx";
import { EditEffect } from "./edit-effect.tsx";
import type { Refining } from "./refining.ts";

interface Props {
  refining: Refining;
  input: InputOf<"previewEdit">;
  applying: { isPending: boolean; error: unknown };
  onApply(): void;
  onClose(): void;
}

/** The measured effect of an edit, before it is made. */
export function EditPreview({ refining, input: { edit, text, source }, applying, onApply, onClose }: Props) {
  const { project, plan, test } = refining;
  const preview = useOperation("previewEdit", { project, edit, text, source }, { live: false });
  return (
    <Dialog title={r.previewTitle} onClose={onClose}>
      <Loaded query={preview}>
        {(measured) => (
          <>
            <EditEffect plan={plan} preview={measured} hasKnown={Boolean(test?.diagnosis.knownRecall.found)} />
            <Warnings warnings={measured.warnings} />
            <ErrorNote error={applying.error} />
            <div className="row end">
              <Button kind="primary" busy={applying.isPending || preview.isFetching} onClick={onApply}>
                {r.apply}
              </Button>
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
