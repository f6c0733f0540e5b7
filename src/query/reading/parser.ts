import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import { MAX_DEPTH } from "../limits.ts";
import type { Grammar, Scope } from "../syntaxes/syntax.ts";
import type { Clause, Link } from "./clause.ts";
import type { Findings } from "./findings.ts";
import type { Token } from "./lexer.ts";
import { applyPrecedence } from "./precedence.ts";

/** Reports each bracket that has no partner, and nesting past the limit. */
function bracketsPair(tokens: readonly Token[], findings: Findings): boolean {
  const before = findings.errorCount;
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.lexeme.type === "open" && open.push(token) > MAX_DEPTH) {
      findings.error("too-deep", say`Brackets are nested more than ${MAX_DEPTH} deep.`, token);
      return false;
    }
    if (token.lexeme.type === "close" && !open.pop()) {
      findings.error("unbalanced-bracket", say`This bracket closes nothing.`, token);
    }
  }
  for (const token of open) findings.error("unbalanced-bracket", say`This bracket is never closed.`, token);
  return findings.errorCount === before;
}

/** The structure of one line. It reads on past an error, so that all are reported at once. */
export function parseTokens(
  tokens: readonly Token[],
  text: string,
  grammar: Grammar,
  findings: Findings,
): Clause | undefined {
  if (!bracketsPair(tokens, findings)) return undefined;
  let at = 0;
  const nextType = () => tokens[at]?.lexeme.type;
  const since = (from: number): Span => ({ from, to: tokens[at - 1]?.to ?? from });
  const written = ({ from, to }: Span) => text.slice(from, to);

  function sequence(wholeValues: boolean): Clause | undefined {
    const operands: Clause[] = [];
    const links: Link[] = [];
    let pending: Link | undefined;
    let carried: Scope | undefined;
    for (let token = tokens[at]; token && token.lexeme.type !== "close"; token = tokens[at]) {
      const { lexeme } = token;
      if (lexeme.type === "operator" || lexeme.type === "near") {
        at++;
        if (pending) findings.error("doubled-operator", say`“${written(token)}” follows another operator.`, token);
        else if (operands.length === 0) {
          findings.error("dangling-operator", say`“${written(token)}” needs something to search before it.`, token);
        } else pending = lexeme.type === "near" ? { operator: "near", near: lexeme } : { operator: lexeme.operator };
        continue;
      }
      if (lexeme.type === "word" && /^[&,]$/.test(lexeme.text) && operands.length > 0 && grammar.adjacent === "and") {
        at++;
        continue;
      }
      let next = operand(token, wholeValues);
      if (grammar.prefixReach === "onwards") {
        if (lexeme.type === "prefix") carried = lexeme.scope;
        else if (carried) next = { type: "scoped", scope: carried, body: next, span: next.span };
      }
      const previous = operands.at(-1);
      if (previous) links.push(pending ?? impliedLink(previous, next));
      operands.push(next);
      pending = undefined;
    }
    const last = tokens[at - 1];
    if (pending && last)
      findings.error("dangling-operator", say`“${written(last)}” needs something to search after it.`, last);
    return applyPrecedence(operands, links, text, grammar, findings);
  }

  function impliedLink(left: Clause, right: Clause): Link {
    const operator = grammar.adjacent === "or" ? "or" : "and";
    if (left.type === "failed" || right.type === "failed") return { operator };
    const span = { from: left.span.to, to: right.span.to };
    if (grammar.adjacent === "phrase")
      findings.error("missing-operator", say`An operator is missing before this.`, span);
    else if (
      !grammar.strict?.mixing &&
      (left.type !== "words" || right.type !== "words" || left.quoted || right.quoted)
    ) {
      const message = say`No operator stands before this, so ${findings.platform} reads ${operator.toUpperCase()}.`;
      findings.warn("missing-operator", message, span);
    }
    return { operator };
  }

  function operand(first: Token, wholeValues: boolean): Clause {
    if (first.lexeme.type === "prefix") {
      const { scope } = first.lexeme;
      const next = tokens[++at];
      if (!next || !["open", "word", "phrase", "clause"].includes(next.lexeme.type)) {
        findings.error("empty-field", say`${written(first).trim()} needs something to search after it.`, first);
        return { type: "failed", span: first };
      }
      const body = operand(next, grammar.prefixReach !== "word" && scope.values !== undefined);
      if (grammar.prefixReach !== "words" || body.type !== "words" || nextType() !== "word") {
        return { type: "scoped", scope, body, span: since(first.from) };
      }
      const operands: Clause[] = [body];
      for (let word = tokens[at]; word?.lexeme.type === "word"; word = tokens[at]) operands.push(primary(word, false));
      const span = since(first.from);
      return { type: "scoped", scope, body: { type: "group", operator: "and", operands, span }, span };
    }
    let clause = primary(first, wholeValues);
    for (let tag = tokens[at], count = 0; tag?.lexeme.type === "suffix"; tag = tokens[at], count++) {
      at++;
      if (count > 0) findings.warn("repeated-field", say`This second field tag has no effect.`, tag, "");
      else {
        if (grammar.tagsTermsOnly && first.lexeme.type === "open") {
          const message = say`${findings.platform} takes a field tag on each term, not on a group. It is read here as meant for each.`;
          findings.warn("field-on-group", message, tag);
        }
        clause = { type: "scoped", scope: tag.lexeme.scope, body: clause, span: since(first.from) };
      }
    }
    return clause;
  }

  function primary(first: Token, wholeValues: boolean): Clause {
    const { lexeme } = first;
    at++;
    if (lexeme.type === "open") {
      const isEmpty = nextType() === "close";
      const inner = sequence(wholeValues);
      at++;
      const span = since(first.from);
      if (isEmpty) findings.error("empty-group", say`These brackets hold nothing.`, span);
      return inner ? { type: "scoped", body: inner, span } : { type: "failed", span };
    }
    if (lexeme.type === "clause" && lexeme.query)
      return { type: "ready", query: lexeme.query, span: since(first.from) };
    if (lexeme.type !== "word" && lexeme.type !== "phrase") {
      if (lexeme.type === "suffix") findings.error("empty-field", say`This field tag follows no term.`, first);
      return { type: "failed", span: first };
    }
    const words = [lexeme.text];
    const quoted = lexeme.type === "phrase";
    if (grammar.adjacent === "phrase" || (!quoted && (wholeValues || grammar.adjacent === "concept"))) {
      for (let next = tokens[at]?.lexeme; next; next = tokens[++at]?.lexeme) {
        if (next.type === "word" || (next.type === "phrase" && grammar.adjacent === "phrase")) words.push(next.text);
        else break;
      }
    }
    return { type: "words", text: words.join(" "), quoted, slop: lexeme.slop, span: since(first.from) };
  }

  return sequence(false);
}
