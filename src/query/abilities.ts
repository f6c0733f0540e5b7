import type { DateRange, Field, LimitName, Vocabulary } from "./tree.ts";

/** What a platform or API can express. Whatever is left out, it cannot. */
export interface Abilities {
  /** As messages name it: "PubMed". */
  readonly name: string;
  /**
   * Each set of fields that one tag searches; every term of an adapted query has exactly one of them.
   * `any` allows every combination of single fields. Records are taken to have no keywords or headings
   * unless some set names them.
   */
  readonly fields: readonly (readonly Field[])[] | "any";
  readonly phrases: boolean;
  readonly not: boolean;
  readonly wildcards?: WildcardAbilities;
  readonly proximity?: ProximityAbilities;
  readonly headings?: HeadingAbilities;
  /** The finest bound that each kind of date takes. */
  readonly dates?: Readonly<Partial<Record<DateRange["basis"], "year" | "day">>>;
  /** For each limit, `true` or the values it takes, in lower case. */
  readonly limits?: Readonly<Partial<Record<LimitName, true | readonly string[]>>>;
  /** The syntax id whose `platform` limits it understands. */
  readonly platform?: string;
}

export interface WildcardAbilities {
  /** Which of the tree's wildcards it has: `*` always, and perhaps `?` and `$`. */
  readonly symbols: string;
  /** Characters needed before the first wildcard of a word; 0 allows a leading one. */
  readonly minStem: number;
  /** In a phrase, earlier words count towards `minStem`. */
  readonly stemSpansPhrase?: boolean;
  /** `minStem` binds only `*`, and the characters may follow it instead. */
  readonly stemOnEitherSide?: boolean;
  /** A `?` that ends a word is taken for punctuation. */
  readonly ignoresFinalOne?: boolean;
  readonly insideWords: boolean;
  readonly insidePhrases: boolean;
  /** Whether `$` may be repeated, to stand for at most so many characters. */
  readonly bounded?: boolean;
}

interface ProximityAbilities {
  /** `adjacent` has an operator only for "the next word". */
  readonly ordered: "none" | "adjacent" | "any";
  /**
   * `words`: two single words. `loose`: two terms, whose words may then stand in any order.
   * `terms`: two words or phrases. `groups`: also ORs and other proximities.
   */
  readonly operands: "words" | "loose" | "terms" | "groups";
  readonly wildcards: boolean;
  readonly maxDistance?: number;
  /** The field sets that allow it, where not all do. */
  readonly fields?: readonly (readonly Field[])[];
  /** Its number may allow that many words between, or one fewer. */
  readonly uncertain?: boolean;
}

interface HeadingAbilities {
  readonly vocabulary: Vocabulary;
  /** Headings of any vocabulary stay as they are. */
  readonly anyVocabulary?: boolean;
  readonly explode: boolean;
  readonly major: boolean;
  /** `true`, or the names it takes. */
  readonly subheadings: boolean | readonly string[];
}
