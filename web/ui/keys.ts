import type { KeyboardEvent } from "react";

/** One press of a bare letter, given in capitals. An input method for Chinese hides the letter, but not the key. */
export const isLetterKey = ({ key, code, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent, letter: string): boolean =>
  !(ctrlKey || metaKey || altKey || repeat) &&
  (key === "Process" ? code === `Key${letter}` : key.toUpperCase() === letter);
