import type { Span } from "../../base/diagnostic.ts";
import type { Lexeme, Operator, Scope } from "../syntaxes/syntax.ts";
import type { Query } from "../tree.ts";

type NearLexeme = Extract<Lexeme, { type: "near" }>;

/** What joins two operands. */
export interface Link {
  readonly operator: Operator;
  readonly near?: NearLexeme;
}

/** A line as it is written. What its words mean is known only once the tags around them are, as a tag may follow. */
export type Clause = { readonly span: Span } & (
  | Words
  | ({ readonly type: "group"; readonly operands: readonly Clause[] } & Link)
  /** Without a scope, it is a pair of brackets. */
  | { readonly type: "scoped"; readonly scope?: Scope; readonly body: Clause }
  | { readonly type: "ready"; readonly query: Query }
  | { readonly type: "failed" }
);

export interface Words {
  readonly type: "words";
  readonly text: string;
  readonly quoted: boolean;
  readonly slop: number | undefined;
  readonly span: Span;
}
