export const MAX_STRATEGY_CHARACTERS = 1_000_000;
export const MAX_STRATEGY_LINES = 5_000;
/** Of one word, phrase or heading. */
export const MAX_TERM_CHARACTERS = 1_000;
/** Of brackets, and of the tree once its line references are resolved. It keeps every recursion within the stack. */
export const MAX_DEPTH = 200;
/** Clauses that a translation may add, by spelling out wildcards and multiplying out proximities. */
export const MAX_ADDED_CLAUSES = 100_000;
/** A long term counts as several clauses, so that limits on clauses also bound the text. */
export const sizeOfTerm = ({ text }: { text: string }): number => 1 + Math.floor(text.length / 50);
/** Words between the operands of a proximity. */
export const MAX_DISTANCE = 1_000;
/** Errors listed for one strategy. Past this the text is not a strategy at all. */
export const MAX_ERRORS = 200;
