import { listOf, plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import type { Diagnostic } from "../../operations/shapes.ts";
import { ELEMENT_NAMES, ELEMENTS } from "../../query/lint/checks.ts";
import { SYNTAXES } from "../../query/syntaxes/registry.ts";
import { blocks, hanging, section, wrap } from "./layout.ts";

/** Different messages of one kind that are shown in full, by severity. */
const SHOWN = { error: Number.POSITIVE_INFINITY, warning: 5, note: 2 };
const LINES_NAMED = 12;

const place = ({ line, column }: Diagnostic) => (line === undefined ? "" : `${line}:${column}`);

/** Aligned rows. Unless `all`, what repeats is summed up under its first few. */
function rows(diagnostics: readonly Diagnostic[], all: boolean, tag: (diagnostic: Diagnostic) => string): string {
  const kinds = Map.groupBy(diagnostics, ({ severity, code, effect }) => `${severity} ${code} ${effect}`);
  const row = (diagnostic: Diagnostic) =>
    hanging(
      `${place(diagnostic).padEnd(7)} ${diagnostic.severity.padEnd(8)}`,
      `${diagnostic.message} (${tag(diagnostic)})`,
    );
  return [...kinds.values()]
    .sort(([a], [b]) => SHOWN[b?.severity ?? "note"] - SHOWN[a?.severity ?? "note"] || 0)
    .flatMap((kind) => {
      const messages = new Set<string>();
      const shown = new Set(
        kind.filter(
          ({ message, severity }) =>
            all ||
            severity === "error" ||
            (messages.size < SHOWN[severity] && !messages.has(message) && messages.add(message)),
        ),
      );
      const rest = kind.filter((each) => !shown.has(each));
      const lines = [...new Set(rest.flatMap(({ line }) => line ?? []))];
      const where =
        lines.length > 0
          ? `, on ${lines.length === 1 ? "line" : "lines"} ${lines.slice(0, LINES_NAMED).join(", ")}${lines.length > LINES_NAMED ? "…" : ""}`
          : "";
      return [
        ...[...shown].map(row),
        ...(rest.length > 0 ? [hanging(" ".repeat(16), `… and ${rest.length} more like it${where}`)] : []),
      ];
    })
    .join("\n");
}

const GROUPS = [
  ["narrower", "Narrower: records may be missed"],
  ["dropped", "Dropped or replaced"],
  ["broader", "Broader: more records may be found"],
  [undefined, "Also"],
] as const;

const code = (diagnostic: Diagnostic) => diagnostic.code;

export const presentDiagnostics = (diagnostics: readonly Diagnostic[]): string =>
  rows(
    diagnostics.filter((each) => each.code !== "syntax-detected"),
    false,
    code,
  );

export function presentLosses(diagnostics: readonly Diagnostic[], all: boolean): string {
  const detected = diagnostics.find((each) => each.code === "syntax-detected")?.message;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) return blocks(detected, section("Not translated", rows(errors, all, code)));
  const others = diagnostics.filter((each) => each.code !== "syntax-detected");
  const text = blocks(
    detected,
    ...GROUPS.map(([effect, title]) =>
      section(
        title,
        rows(
          others.filter((each) => each.effect === effect),
          all,
          code,
        ),
      ),
    ),
  );
  return text && `\n${text}`;
}

export function presentLint({ syntax, findings, notChecked }: OutputOf<"lint">, all: boolean): string {
  const tag = ({ code, fix }: Diagnostic) => (fix === undefined ? code : `${code}, fixable`);
  const counts = (["error", "warning", "note"] as const).flatMap((severity) => {
    const count = findings.filter((each) => each.severity === severity).length;
    return count > 0 ? [plural(count, severity)] : [];
  });
  const fixable = findings.filter(({ fix }) => fix !== undefined).length;
  const summary = `Read as ${SYNTAXES[syntax].name} syntax: ${listOf(counts) || "no faults found"}.${fixable > 0 ? ` --fix mends ${fixable}.` : ""}`;
  return blocks(
    ...ELEMENTS.map((element) =>
      section(
        ELEMENT_NAMES[element],
        rows(
          findings.filter((each) => each.element === element),
          all,
          tag,
        ),
      ),
    ),
    [summary, ...wrap(`This is a self-check. Not checked: ${notChecked.join("; ")}.`)].join("\n"),
  );
}
