import { type Place, textFieldsOf } from "../../query/evaluate.ts";
import type { Query } from "../../query/tree.ts";
import { tokenizePattern } from "../../text/tokenize.ts";
import { TEXT_LENGTH, type TextIndex } from "./text-index.ts";

const inOrder = (places: Place[]): Place[] =>
  places
    .sort((a, b) => a.from - b.from || a.to - b.to)
    .filter((place, index) => place.from !== places[index - 1]?.from || place.to !== places[index - 1]?.to);

/**
 * Where a term, a proximity or an OR of those stands in the rows that `keeps`, from the positions of its words.
 * FTS5's own NEAR has no order, no nesting and no OR, and lets its operands overlap.
 */
export function placesOf(query: Query, index: TextIndex, keeps: (row: number) => boolean): Place[] {
  switch (query.kind) {
    case "term": {
      const fields = textFieldsOf(query.fields);
      const words = tokenizePattern(query.text).map((pattern) =>
        Array.from(index.positions(index.wordsLike(pattern), fields, keeps), (from) => ({ from, to: from + 1 })),
      );
      return words.length > 0 ? words.reduce((phrase, word) => followed(phrase, word, 0)) : [];
    }
    case "or":
      return inOrder(query.operands.flatMap((operand) => placesOf(operand, index, keeps)));
    case "near": {
      const [left, right] = [placesOf(query.left, index, keeps), placesOf(query.right, index, keeps)];
      const forwards = followed(left, right, query.distance);
      return inOrder(query.ordered ? forwards : forwards.concat(followed(right, left, query.distance)));
    }
    default:
      throw new RangeError(`A node of kind "${query.kind}" has no place in a text.`);
  }
}

/** Spans from one of `firsts` to one of `seconds` that follows within `distance`. Both lists are in order of `from`. */
function followed(firsts: readonly Place[], seconds: readonly Place[], distance: number): Place[] {
  const spans: Place[] = [];
  let start = 0;
  for (const { from, to } of firsts) {
    while ((seconds[start]?.from ?? Infinity) <= from) start++;
    const last = Math.min(to + distance, (Math.floor(from / TEXT_LENGTH) + 1) * TEXT_LENGTH - 1);
    for (let index = start; index < seconds.length; index++) {
      const second = seconds[index];
      if (!second || second.from > last) break;
      if (second.from >= to) spans.push({ from, to: second.to });
    }
  }
  return spans;
}
