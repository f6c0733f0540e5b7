export const MAX_STRATEGY_CHARACTERS = 1_000_000;
export const MAX_STRATEGY_LINES = 5_000;
/** Of brackets, and of the tree once its line references are resolved. It keeps every recursion within the stack. */
export const MAX_DEPTH = 200;
/** Words between the operands of a proximity. */
export const MAX_DISTANCE = 1_000;
/** Errors listed for one strategy. Past this the text is not a strategy at all. */
export const MAX_ERRORS = 200;
