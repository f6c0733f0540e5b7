import { type ComponentProps, useState } from "react";
import { t } from "../messages/common.ts";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  kind?: "plain" | "primary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  /** Shows a spinner and ignores presses, but keeps the keyboard's focus. */
  busy?: boolean;
  /** The name of a button that has only an icon. */
  label?: string;
}

export function Button({ kind = "plain", small, icon, busy, label, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${kind}${small ? " small" : ""}${children ? "" : " square"}`}
      aria-label={label}
      title={label}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <span className="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function CopyButton({ text, children = t.copy }: { text: string; children?: string }) {
  const [outcome, setOutcome] = useState<string>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(t.copied);
    } catch {
      setOutcome(t.copyFailed);
    }
  }
  return (
    <Button
      small
      icon={outcome === t.copied ? "check" : "copy"}
      aria-live="polite"
      onClick={copy}
      onBlur={() => setOutcome(undefined)}
    >
      {outcome ?? children}
    </Button>
  );
}
