import type { Span } from "../../base/diagnostic.ts";
import { say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { MAX_DEPTH, MAX_DISTANCE, MAX_TERM_CHARACTERS } from "../limits.ts";
import { flatOperands } from "../shape.ts";
import type { Grammar, Scope } from "../syntaxes/syntax.ts";
import { type Field, hasPositions, type Query } from "../tree.ts";
import { hasWildcard } from "../wildcards.ts";
import { tidy } from "./characters.ts";
import type { Clause, Words } from "./clause.ts";
import { excerpt, type Findings } from "./findings.ts";

const SEARCHABLE = /[\p{L}\p{N}]/u;

/** A group of the operands, or the only one. */
export function joined(kind: "and" | "or", operands: readonly Query[], span: Span): Query | undefined {
  return operands.length > 1 ? { kind, operands: flatOperands(kind, operands), span } : operands[0];
}

/** The tree of a parsed line. Undefined when an error has been reported. */
export function meaningOf(line: Clause, grammar: Grammar, findings: Findings): Query | undefined {
  const withTag: Span[] = [];
  const withoutTag: Span[] = [];

  /** `span` takes in the brackets and tags around the clause. */
  function read(
    clause: Clause,
    scope: Scope | undefined,
    span: Span,
    depth: number,
    isNear: boolean,
  ): Query | undefined {
    switch (clause.type) {
      case "failed":
        return undefined;
      case "ready":
        return clause.query;
      case "words":
        return readWords(clause, scope, span, isNear);
      case "scoped": {
        const { body, scope: own } = clause;
        if (scope && own?.asText && body.type === "words")
          return readWords({ ...body, text: body.text + own.asText }, scope, span, isNear);
        return read(body, own ?? scope, span, depth, isNear);
      }
      case "group": {
        if (depth >= MAX_DEPTH) return findings.error("too-deep", say`Clauses nest more than ${MAX_DEPTH} deep.`, span);
        const { operator, near } = clause;
        const operands = clause.operands
          .map((operand) => read(operand, scope, operand.span, depth + 1, isNear || near !== undefined))
          .filter((operand) => operand !== undefined);
        const [left, right] = operands;
        if (!left || !right || operands.length < clause.operands.length) return undefined;
        if (operator === "and" || operator === "or") return joined(operator, operands, span);
        if (!near) return { kind: "not", include: left, exclude: right, span };
        if (!hasPositions(left) || !hasPositions(right)) return withoutProximity(left, right, span);
        const { distance, ordered } = near;
        return findings.approximate({ kind: "near", left, right, distance, ordered, span }, near.loss);
      }
    }
  }

  function withoutProximity(left: Query, right: Query, span: Span): Query | undefined {
    const rule = say`Proximity joins words, phrases and ORs of them, not AND, NOT, headings, limits or lines`;
    if (grammar.strict?.proximity) return findings.error("bad-proximity", say`${rule}.`, span);
    const both: Query = { kind: "and", operands: flatOperands("and", [left, right]), span };
    return findings.approximate(both, {
      code: "bad-proximity",
      message: say`${rule}, so it is read as AND.`,
      effect: "broader",
    });
  }

  function readWords(words: Words, tagged: Scope | undefined, span: Span, isNear: boolean): Query | undefined {
    const text = tidy(words.text);
    if (text.length > MAX_TERM_CHARACTERS) {
      return findings.error(
        "term-too-long",
        say`A word or phrase may have at most ${formatCount(MAX_TERM_CHARACTERS)} characters.`,
        span,
      );
    }
    if (!tagged && !isNear && grammar.bareReferences && !words.quoted && /^\d+$/.test(text)) {
      return { kind: "line", number: Number(text), span };
    }
    const scope = tagged ?? grammar.untagged;
    if (scope.fields) (tagged ? withTag : withoutTag).push(span);
    const targets = isNear && scope.fields ? [] : (scope.values ?? []).map((value) => value(text, { span, findings }));
    if (scope.fields) targets.unshift(readText(words, text, scope, scope.fields, span, tagged !== undefined));
    const found = targets.filter((target) => target !== undefined);
    if (!scope.fields) for (const target of found) findings.approximate(target, scope.loss);
    return found.length === targets.length ? joined("or", found, span) : undefined;
  }

  function readText(
    words: Words,
    written: string,
    scope: Scope,
    fields: readonly Field[],
    span: Span,
    isTagged: boolean,
  ) {
    const text = tidy(grammar.wildcards?.(written, { span, findings }) ?? written);
    if (!SEARCHABLE.test(text)) {
      return findings.error("empty-term", say`“${excerpt(written)}” holds no letter or digit to search for.`, span);
    }
    const foreign = grammar.foreignWildcards?.exec(written)?.[0];
    if (foreign) {
      const message = say`${findings.platform} has no wildcard “${foreign}”. It is read here as the wildcard it is elsewhere.`;
      findings.warn("foreign-wildcard", message, words.span);
    }
    const loss = (!words.quoted && !hasWildcard(text) && scope.looseLoss) || scope.loss;
    const slop = words.slop ?? scope.slop;
    const isLoose = slop !== undefined || (grammar.adjacent === "concept" && !isTagged && !words.quoted);
    const parts = isLoose ? text.split(" ").filter((part) => SEARCHABLE.test(part)) : [];
    if (parts.length < 2) return findings.approximate({ kind: "term", text, fields, span }, loss);
    const terms = parts.map((part): Query => ({ kind: "term", text: part, fields, span }));
    if (slop === undefined)
      return findings.approximate({ kind: "and", operands: terms, span }, loss && { ...loss, code: "phrase-mapping" });
    if (hasWildcard(text)) {
      const message = say`A wildcard cancels proximity in ${findings.platform}, which then searches the words as a phrase.`;
      findings.warn("proximity-ignored", message, span);
      return findings.approximate({ kind: "term", text, fields, span }, loss);
    }
    return wordsNear(terms, slop, span);
  }

  /** Words in any order. The tree's proximity has two operands, so more words become a chain of pairs. */
  function wordsNear(terms: readonly Query[], slop: number, span: Span): Query | undefined {
    const distance = slop + terms.length - 2;
    if (distance > MAX_DISTANCE) {
      return findings.error("bad-proximity", say`A proximity allows at most ${MAX_DISTANCE} words between.`, span);
    }
    const pairs = terms.flatMap((right, index): Query[] => {
      const left = terms[index - 1];
      return left ? [{ kind: "near", left, right, distance, ordered: false, span }] : [];
    });
    if (pairs.length === 1) return pairs[0];
    const message = say`A proximity of more than two words is read as each word near the next.`;
    return findings.approximate(
      { kind: "and", operands: pairs, span },
      { code: "proximity-widened", message, effect: "broader" },
    );
  }

  const query = read(line, undefined, line.span, 0, false);
  for (const span of withTag.length > 0 && !grammar.strict?.mixing ? withoutTag : []) {
    findings.note(
      "implied-field",
      say`This has no field, unlike the terms beside it, so ${findings.platform} chooses where to search.`,
      span,
    );
  }
  return query;
}
