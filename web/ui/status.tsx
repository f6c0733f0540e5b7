import type { ReactNode } from "react";
import { statusNames } from "../messages/common.ts";
import { Icon, type IconName } from "./icon.tsx";

export type Tone = "neutral" | "good" | "warn" | "bad" | "info";

export function Badge({ tone = "neutral", icon, children }: { tone?: Tone; icon?: IconName; children: ReactNode }) {
  return (
    <span className={`badge ${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}

export type SourceStatus = keyof typeof statusNames;
const LOOKS: Record<SourceStatus, [Tone, IconName]> = {
  ok: ["good", "check"],
  searched: ["good", "check"],
  empty: ["neutral", "zero"],
  partial: ["warn", "half"],
  failed: ["bad", "error"],
  skipped: ["info", "external"],
  "not-searched": ["neutral", "circle"],
  "out-of-date": ["warn", "clock"],
  "short-run": ["info", "half"],
};

/** A receipt's status or a source's progress, in words, colour and shape. */
export const StatusMark = ({ status }: { status: SourceStatus }) => (
  <Badge tone={LOOKS[status][0]} icon={LOOKS[status][1]}>
    {statusNames[status]}
  </Badge>
);

const NOTE_ICONS: Record<Tone, IconName> = {
  neutral: "info",
  info: "info",
  good: "check",
  warn: "warning",
  bad: "error",
};

export function Note({
  tone = "neutral",
  role,
  children,
}: {
  tone?: Tone;
  role?: "alert" | "status";
  children: ReactNode;
}) {
  return (
    <div className={`note ${tone}`} role={role}>
      <Icon name={NOTE_ICONS[tone]} />
      <div className="stack tight">{children}</div>
    </div>
  );
}

/** A line for each warning. */
export const Warnings = ({ tone = "warn", warnings }: { tone?: Tone; warnings: readonly string[] }) =>
  warnings.length > 0 && (
    <Note tone={tone}>
      {[...new Set(warnings)].map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Note>
  );
