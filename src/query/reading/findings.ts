import type { Diagnostic, Span } from "../../base/diagnostic.ts";
import type { Prose } from "../../base/phrase.ts";
import { type Loss, lossDiagnostic, rolesOf } from "../loss.ts";
import type { Strategy } from "../strategy.ts";
import type { Query } from "../tree.ts";

/** All that is noticed while one text is read. */
export class Findings {
  readonly diagnostics: Diagnostic[] = [];
  readonly #losses: [Query, Loss][] = [];
  /** The platform's name, for messages. */
  readonly platform: string;
  errorCount = 0;
  /** Lines named by ranges such as "or/1-5" so far, since a few characters can name millions. */
  rangeLines = 0;

  constructor(platform: string) {
    this.platform = platform;
  }

  error(code: string, message: Prose, span: Span, fix?: string): undefined {
    this.errorCount++;
    this.#add("error", code, message, span, fix);
  }

  warn(code: string, message: Prose, span: Span, fix?: string): void {
    this.#add("warning", code, message, span, fix);
  }

  note(code: string, message: Prose, span: Span, fix?: string): void {
    this.#add("note", code, message, span, fix);
  }

  /** Records that the node only approximates its text. The effect on the search is known once all lines are read. */
  approximate<Node extends Query>(node: Node, loss: Loss | undefined): Node {
    if (loss) this.#losses.push([node, loss]);
    return node;
  }

  lossesIn(strategy: Strategy): Diagnostic[] {
    if (this.#losses.length === 0) return [];
    const roles = rolesOf(strategy);
    return this.#losses.flatMap(([node, loss]) =>
      (roles.get(node) ?? ["include" as const]).map((role) => lossDiagnostic(loss, role, node.span)),
    );
  }

  #add(severity: Diagnostic["severity"], code: string, message: Prose, { from, to }: Span, fix?: string): void {
    this.diagnostics.push({ code, severity, message, span: { from, to }, ...(fix !== undefined && { fix }) });
  }
}

/** Gives each diagnostic its line and column, and returns them in the order of the text. */
export function locate(diagnostics: readonly Diagnostic[], text: string): Diagnostic[] {
  const breaks = /\r\n?|[\n\v\u2028\u2029]/g;
  let line = 1;
  let lineStart = 0;
  let next = breaks.exec(text);
  return diagnostics
    .toSorted((a, b) => (a.span?.from ?? -1) - (b.span?.from ?? -1))
    .map((diagnostic) => {
      if (!diagnostic.span) return diagnostic;
      while (next && breaks.lastIndex <= diagnostic.span.from) {
        line++;
        lineStart = breaks.lastIndex;
        next = breaks.exec(text);
      }
      return Object.assign(diagnostic, { line, column: diagnostic.span.from - lineStart + 1 });
    });
}

/** A piece of the user's text, short enough for a one-line message. */
export function excerpt(text: string, length = 60): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
