import { type Prose, say } from "../../base/phrase.ts";
import { flatOperands } from "../shape.ts";
import { hasPositions, type Near, nodesOf, type Query, type Term } from "../tree.ts";
import { hasWildcard } from "../wildcards.ts";
import { type Adapter, combine, drop, isQuery, type Outcome } from "./outcome.ts";
import { adaptTerm, isPhrase } from "./terms.ts";

/** The most clauses that a proximity of ORs is multiplied out to. */
const MAX_PAIRS = 60;
/** The same, where the platform could instead keep the groups and only lose their order. */
const MAX_PHRASES_FOR_ORDER = 12;

/** A term, a proximity or an OR of those, whose fields are settled. */
export function adaptPlaced(query: Query, adapter: Adapter): Outcome {
  if (query.kind === "term") return adaptTerm(query, adapter);
  if (query.kind === "near") return adaptNear(query, adapter);
  const operands = query.kind === "or" ? query.operands : [];
  return combine(
    "or",
    operands.map((operand) => adaptPlaced(operand, adapter)),
    query,
  );
}

const isAdjacent = (near: Near) => near.ordered && near.distance === 0;

/** The clause as a list of phrases. With `tighten`, every proximity is taken as "the next word". */
function phrasesOf(query: Query, most: number, tighten: boolean): Term[] | undefined {
  if (query.kind === "term") return [query];
  if (query.kind === "or") {
    const lists = query.operands.map((operand) => phrasesOf(operand, most, tighten));
    return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
  }
  if (query.kind !== "near" || !(tighten || isAdjacent(query))) return undefined;
  const [lefts, rights] = [phrasesOf(query.left, most, tighten), phrasesOf(query.right, most, tighten)];
  if (!lefts || !rights || lefts.length * rights.length > most) return undefined;
  const span = query.span && { span: query.span };
  return lefts.flatMap((left) => rights.map((right) => ({ ...left, ...span, text: `${left.text} ${right.text}` })));
}

function anyPhrase(phrases: readonly Term[], near: Near, adapter: Adapter): Outcome {
  adapter.spend(phrases.length);
  return combine(
    "or",
    phrases.map((phrase) => adaptTerm(phrase, adapter)),
    near,
  );
}

/** AND finds all that the proximity would, and the phrase only what it would. `both` adapts the operands. */
export function withoutProximity(near: Near, reason: Prose, adapter: Adapter, both: () => Outcome[]): Outcome {
  if (adapter.role === "include") {
    const message = say`${reason}, so these words may stand any distance apart.`;
    adapter.report(near, { code: "proximity-widened", message, effect: "broader" });
    return combine("and", both(), near);
  }
  const phrases = phrasesOf(near, MAX_PAIRS, true);
  if (!phrases) return drop(near, "proximity-dropped", reason, adapter);
  const message = say`${reason}, so these words are searched as a phrase.`;
  adapter.report(near, { code: "proximity-narrowed", message, effect: "narrower" });
  return anyPhrase(phrases, near, adapter);
}

/** A run of adjacent words as the phrases that it equals, where the platform has no operator for it. */
export function exactPhrases(near: Near, { abilities: { phrases, proximity } }: Adapter): Term[] | undefined {
  const takesGroups = proximity?.operands === "groups";
  if (!phrases || (takesGroups && proximity.ordered !== "none" && proximity.wildcards)) return undefined;
  return phrasesOf(near, takesGroups ? MAX_PHRASES_FOR_ORDER : MAX_PAIRS, false);
}

function adaptNear(near: Near, adapter: Adapter): Outcome {
  const exact = exactPhrases(near, adapter);
  if (exact) return anyPhrase(exact, near, adapter);
  const { name, proximity } = adapter.abilities;
  const isIncluded = adapter.role === "include";
  const [left, right] = [adaptPlaced(near.left, adapter), adaptPlaced(near.right, adapter)];
  const without = (reason: Prose) => withoutProximity(near, reason, adapter, () => [left, right]);
  if (!proximity) return without(say`${name} has no proximity search`);
  if (!isQuery(left) || !isQuery(right) || !hasPositions(left) || !hasPositions(right)) {
    return without(say`${name} cannot search one of these clauses by position`);
  }
  const adapted = { ...near, left, right };
  if (!proximity.wildcards && nodesOf(adapted).some((node) => node.kind === "term" && hasWildcard(node.text))) {
    return without(say`${name} allows no wildcard in a proximity search`);
  }
  const isUncertain = proximity.uncertain === true && !isAdjacent(near);
  if (isUncertain && !isIncluded && near.distance === 0)
    return without(say`${name} may count distance in either of two ways`);
  const distance = near.distance + (isUncertain && isIncluded ? 1 : 0);
  const most = proximity.maxDistance ?? distance;
  if (distance > most) return without(say`${name} allows at most ${most} words between`);
  const losesOrder =
    near.ordered && (proximity.ordered === "none" || (proximity.ordered === "adjacent" && distance > 0));
  if (losesOrder && !isIncluded) return without(say`${name} has no proximity in a fixed order`);

  let pairs: [Query, Query][] = [[left, right]];
  if (proximity.operands !== "groups") {
    const [lefts, rights] = [flatOperands("or", [left]), flatOperands("or", [right])];
    const terms = [...lefts, ...rights].filter((each) => each.kind === "term");
    if (terms.length < lefts.length + rights.length) return without(say`${name} cannot nest proximity searches`);
    if (lefts.length * rights.length > MAX_PAIRS)
      return without(say`${name} takes no OR in a proximity search, and the pairs are too many to list`);
    if (proximity.operands !== "terms" && terms.some(({ text }) => isPhrase(text))) {
      if (proximity.operands === "words" || !isIncluded)
        return without(say`${name} takes no phrase in a proximity search`);
      const message = say`${name} takes no phrase in a proximity search, so its words may stand in any order.`;
      adapter.report(near, { code: "proximity-widened", message, effect: "broader", severity: "note" });
    }
    adapter.spend(lefts.length * rights.length);
    pairs = lefts.flatMap((first) => rights.map((second): [Query, Query] => [first, second]));
  }
  if (losesOrder) {
    const message = say`${name} has no proximity in a fixed order, so these words may stand either way round.`;
    adapter.report(near, { code: "order-lost", message, effect: "broader" });
  }
  if (isUncertain) {
    const message = isIncluded
      ? say`Guides differ on how ${name} counts distance, so this may allow one word more between.`
      : say`Guides differ on how ${name} counts distance, so this may allow one word fewer between.`;
    adapter.report(near, {
      code: "distance-uncertain",
      message,
      effect: isIncluded ? "broader" : "narrower",
      severity: "note",
    });
  }
  const ordered = near.ordered && !losesOrder;
  return combine(
    "or",
    pairs.map(([first, second]) => ({ ...near, left: first, right: second, distance, ordered })),
    near,
  );
}
