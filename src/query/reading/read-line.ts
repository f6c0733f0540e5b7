import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import type { Grammar } from "../syntaxes/syntax.ts";
import type { Query } from "../tree.ts";
import { readFilterNote } from "./filter-notes.ts";
import type { Findings } from "./findings.ts";
import { type Token, tokensOf } from "./lexer.ts";
import type { WrittenLine } from "./lines.ts";
import { joined, meaningOf } from "./meaning.ts";
import { parseTokens } from "./parser.ts";
import { isCombination } from "./rows.ts";

export interface LineContext {
  /** The whole text in plain characters, and the same with all that is not query blanked out. */
  readonly plain: string;
  readonly text: string;
  readonly grammar: Grammar;
  readonly findings: Findings;
}

/** Undefined when an error has been reported. */
export function readLine(line: WrittenLine, isFirst: boolean, context: LineContext): Query | undefined {
  const { plain, findings } = context;
  const before = findings.errorCount;
  const span = { from: line.from, to: line.to };
  const query = readSearch(line, isFirst, context);
  if (!query && findings.errorCount === before) {
    findings.error("empty-line", say`This line has nothing to search for.`, line.numberSpan ?? span);
  }
  const limits = line.filters.flatMap((note) => readFilterNote(plain.slice(note.from, note.to), note, findings));
  return query && limits.length > 0 ? joined("and", [query, ...limits], span) : query;
}

function readSearch({ from, to, joints }: WrittenLine, isFirst: boolean, { text, grammar, findings }: LineContext) {
  const readPart = (span: Span, own: Grammar, blocks: readonly Span[] = []) => {
    const tokens = tokensOf(text.slice(span.from, span.to), span.from, own, findings);
    const clause = parseTokens(
      blocks.length > 0 ? bracketBlocks(tokens, blocks, findings) : tokens,
      text,
      own,
      findings,
    );
    return clause && meaningOf(clause, own, findings);
  };
  const written = text.slice(from, to);
  for (const [pattern, read] of grammar.commands ?? []) {
    const match = pattern.exec(written);
    if (match) return read(match, { span: { from, to }, findings }, readPart);
  }
  // On any platform, a later line of only numbers and operators combines lines.
  const citesByNumber = !isFirst && isCombination(written) && /[a-z]/i.test(written);
  return readPart({ from, to }, citesByNumber ? { ...grammar, bareReferences: true } : grammar, joints);
}

/** An operator on a row of its own joins the blocks above and below it, each taken whole. */
function bracketBlocks(tokens: readonly Token[], joints: readonly Span[], findings: Findings): Token[] {
  const starts = new Set(joints.map(({ from }) => from));
  const result: Token[] = [];
  let block: Token[] = [];
  const close = () => {
    const [first, last] = [block[0], block.at(-1)];
    if (first && last && hasOpenOperator(block)) {
      findings.note(
        "blocks-bracketed",
        say`This block is read as if in brackets. Add them before running the text as it stands.`,
        { from: first.from, to: last.to },
      );
      block = [
        { lexeme: { type: "open" }, from: first.from, to: first.from },
        ...block,
        { lexeme: { type: "close" }, from: last.to, to: last.to },
      ];
    }
    for (const token of block) result.push(token);
    block = [];
  };
  for (const token of tokens) {
    if (starts.has(token.from)) {
      close();
      result.push(token);
    } else block.push(token);
  }
  close();
  return result;
}

function hasOpenOperator(tokens: readonly Token[]): boolean {
  let depth = 0;
  return tokens.some(({ lexeme: { type } }) => {
    if (type === "open" || type === "close") depth += type === "open" ? 1 : -1;
    return depth === 0 && type === "operator";
  });
}
