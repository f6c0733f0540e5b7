import type { Span } from "../../base/diagnostic.ts";
import type { Prose } from "../../base/phrase.ts";
import type { Abilities } from "../abilities.ts";
import type { Loss } from "../loss.ts";
import type { Findings } from "../reading/findings.ts";
import type { DateRange, Field, Heading, Limit, Near, Query } from "../tree.ts";

/** All that is particular to one platform. The lexer, parser, adapter and printer are shared. */
export interface Syntax {
  readonly name: string;
  readonly example: string;
  /** Forms that give the syntax away, each with the weight of its evidence. */
  readonly marks: readonly (readonly [pattern: RegExp, weight: number])[];
  /** It finds the plurals and other spellings of every word unasked. */
  readonly findsVariants?: true;
  readonly grammar: Grammar;
  /** Left out by a syntax that can write every tree. */
  readonly abilities?: Abilities;
  readonly style: Style;
}

export type Operator = "and" | "or" | "not" | "near";

export interface Grammar {
  /** Tried in order at each token, before brackets, Boolean operators, phrases and words. */
  readonly rules: readonly Rule[];
  /** Sticky patterns, where they differ from the usual. A phrase's text is its first group that matched. */
  readonly word?: RegExp;
  readonly phrase?: RegExp;
  /** What "or" in lower case is: an operator, or one only by its author's evident intent. */
  readonly lowerCaseOperators: "accepted" | "flagged";
  /** Tightest first. Operators of one level are read from left to right. */
  readonly precedence: readonly (readonly Operator[])[];
  /** Why the order cannot be relied on, as a sentence. */
  readonly precedenceDoubt?: Prose;
  /** The same, where only the place of proximity among the other operators is in doubt. */
  readonly proximityDoubt?: Prose;
  /** Refuses, where others warn: mixed operators, and proximity between clauses that have no position. */
  readonly strict?: { readonly mixing?: true; readonly proximity?: true };
  /** What words side by side mean. A `concept` is a phrase if a tag follows, and else a bracketed AND. */
  readonly adjacent: "and" | "or" | "phrase" | "concept";
  /** What an unbracketed prefix covers: one word, the words up to the next operator, or all up to the next prefix. */
  readonly prefixReach?: "word" | "words" | "onwards";
  /** The platform ignores a tag after a bracket. */
  readonly tagsTermsOnly?: true;
  readonly untagged: Scope;
  /** A bare number outside any field is a line reference. */
  readonly bareReferences?: true;
  /** What stands before a line's number, besides "#": the "S" of "S1". */
  readonly linePrefix?: string;
  /** Turns the platform's wildcards into the tree's. */
  readonly wildcards?: (text: string, place: Place) => string;
  /** Wildcards of other platforms, which this one does not know. */
  readonly foreignWildcards?: RegExp;
  /** Lines that are commands and not queries, such as Ovid's "limit 5 to english". */
  readonly commands?: readonly Command[];
  /** Global patterns for what exports add and the search does not need. */
  readonly clutter?: readonly RegExp[];
  /** A global pattern for the platform's own comments. */
  readonly annotation?: RegExp;
  /** One chain of proximities must keep to one operator and distance. */
  readonly uniformChains?: true;
  /** Where a note on limits that were set outside the query starts, besides the usual "Filters:". */
  readonly filterNote?: RegExp;
  /** An assumption that holds for the whole text, stated once if `when` matches. */
  readonly remark?: { readonly when: RegExp; readonly message: Prose };
  /** "// text" ends a line, and is its label. */
  readonly comments?: true;
}

/** A pattern for the start of a line, and its meaning. `readPart` reads some of the line by another grammar. */
type Command = readonly [
  RegExp,
  (
    match: RegExpExecArray,
    place: Place,
    readPart: (span: Span, grammar: Grammar) => Query | undefined,
  ) => Query | undefined,
];

/** Where something is being read, and what to tell about it. */
export interface Place {
  readonly span: Span;
  readonly findings: Findings;
}

/** Reads a value that is not free text, such as a heading or a year. Undefined after reporting an error. */
export type ValueReader = (text: string, place: Place) => Query | undefined;

/** What a field tag does to the words under it. With several targets, a word may match any. */
export interface Scope {
  readonly fields?: readonly Field[];
  readonly values?: readonly ValueReader[];
  /** How `fields` differs from what the platform searches. */
  readonly loss?: Loss;
  /** The same, for words without quotes or wildcards, which some platforms expand. */
  readonly looseLoss?: Loss;
  /** The words of a phrase may stand in any order, with this many others between. */
  readonly slop?: number;
  /** Under another tag, this one is only more of the word, as in "(PET/CT).tw.". */
  readonly asText?: string;
}

export type Lexeme =
  | { readonly type: "open" | "close" | "skip" }
  | { readonly type: "operator"; readonly operator: Exclude<Operator, "near"> }
  | { readonly type: "near"; readonly distance: number; readonly ordered: boolean; readonly loss?: Loss }
  | { readonly type: "word" | "phrase"; readonly text: string; readonly slop?: number }
  | { readonly type: "prefix" | "suffix"; readonly scope: Scope }
  /** A whole clause. It has no query if it was reported as an error. */
  | { readonly type: "clause"; readonly query: Query | undefined };

/** A sticky pattern and what its match is. Undefined passes the text on to the next rule. */
export type Rule = readonly [RegExp, (match: RegExpExecArray, place: Place) => Lexeme | undefined];

export interface Style {
  readonly operators?: { readonly and: string; readonly or: string; readonly not: string };
  /** A word or phrase, quoted as needed, in the platform's wildcards. */
  readonly term: (text: string) => string;
  /** Puts a term, or a group that comes with its brackets, in fields. */
  readonly tag: (body: string, fields: readonly Field[], isGroup: boolean) => string;
  /** Fields that need no tag. */
  readonly untagged?: readonly Field[];
  readonly tagsGroups: boolean;
  /** The operator between the operands, or the whole clause where proximity is a marked phrase. */
  readonly near: { operator: (near: Near) => string } | { phrase: (words: string, near: Near) => string };
  readonly heading?: (heading: Heading) => string;
  readonly date?: (range: DateRange) => string;
  readonly limit?: (limit: Limit) => string;
  /** Left out where lines cannot cite each other, so that a strategy is always written as one line. */
  readonly reference?: (number: number) => string;
  readonly lineStart?: (number: number) => string;
  /** A line in a form of the platform's own, such as "or/1-5", where it has one. */
  readonly command?: (query: Query) => string | undefined;
  /** Whether a clause is best written in a command, on a line of its own. */
  readonly isCommandLimit?: (query: Query) => boolean;
  /** Whether the platform adds other forms to a word in these fields unless it is quoted. */
  readonly expandsBareWords?: (fields: readonly Field[]) => boolean;
  /** Said once of every translation into this syntax. */
  readonly remark?: Prose;
  /** How the platform may depart from the meaning of a clause that it accepts. */
  readonly caveat?: (query: Query) => Loss | undefined;
  /** Sizes past which the platform is known or said to refuse a search. */
  readonly ceilings?: readonly {
    readonly when?: RegExp;
    readonly count: RegExp;
    readonly most: number;
    readonly what: Prose;
  }[];
}
