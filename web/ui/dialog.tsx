import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { t } from "../messages/common.ts";
import { Button } from "./button.tsx";

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({
  title,
  wide,
  onClose,
  children,
}: {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-first-focus], textarea, input, select")?.focus();
    return () => dialog?.close();
  }, []);
  return createPortal(
    <dialog ref={element} className={wide ? "wide" : undefined} aria-labelledby={id} onCancel={onClose}>
      <div className="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button kind="quiet" icon="cross" label={t.close} onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
    </dialog>,
    document.body,
  );
}
