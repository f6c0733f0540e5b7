import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { refresh } from "../api/queries.ts";
import { t } from "../messages/common.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { ErrorNote } from "./states.tsx";

interface ConfirmProps {
  action: string;
  /** The question asked, which names what is to go. */
  title: string;
  onConfirm(): Promise<unknown>;
  /** What will follow. */
  children: ReactNode;
}

/** For what cannot be undone. */
export function ConfirmButton({ action, title, onConfirm, children }: ConfirmProps) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const { mutate, isPending, error } = useMutation({ mutationFn: onConfirm, onSuccess: close, onSettled: refresh });
  return (
    <>
      <Button small kind="danger" onClick={() => setAsking(true)}>
        {action}
      </Button>
      {asking && (
        <Dialog title={title} onClose={close}>
          <p>{children}</p>
          <ErrorNote error={error} />
          <div className="row end">
            <Button onClick={close}>{t.cancel}</Button>
            <Button kind="danger" busy={isPending} onClick={() => mutate()}>
              {action}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
