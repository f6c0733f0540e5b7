import { say } from "../../base/phrase.ts";
import { type TextField, textFieldsOf } from "../evaluate.ts";
import { fieldSet, sharedFields, withFields } from "../shape.ts";
import { type Near, nodesOf, type Query } from "../tree.ts";
import { type Cover, coverOf, fieldNames } from "./fields.ts";
import { type Adapter, combine, drop, type Outcome } from "./outcome.ts";
import { adaptPlaced, exactPhrases, withoutProximity } from "./proximity.ts";

/** A term, a proximity or an OR of those. It settles the fields first, since a proximity holds within one. */
export function adaptText(query: Query, adapter: Adapter): Outcome {
  const { abilities, role } = adapter;
  const wanted = sharedFields(query);
  const restricted = abilities.proximity?.fields;
  if (query.kind === "or" && (!wanted || (restricted && nodesOf(query).some(({ kind }) => kind === "near")))) {
    return combine(
      "or",
      query.operands.map((operand) => adaptText(operand, adapter)),
      query,
    );
  }
  if (!wanted) return query.kind === "near" ? adaptMixedFields(query, adapter) : query;
  if (query.kind === "near" && restricted && !exactPhrases(query, adapter)) {
    const cover = coverOf(wanted, role, abilities, restricted);
    if (cover.sets.length > 0) return adaptIn(cover, query, adapter);
    const reason = say`${abilities.name} has no proximity search in ${fieldNames(wanted)}`;
    if (role === "exclude") return drop(query, "proximity-dropped", reason, adapter);
    return withoutProximity(query, reason, adapter, () => [
      adaptText(query.left, adapter),
      adaptText(query.right, adapter),
    ]);
  }
  const cover = coverOf(wanted, role, abilities);
  if (cover.sets.length > 0) return adaptIn(cover, query, adapter);
  return drop(query, "field-dropped", say`${abilities.name} cannot search just ${fieldNames(wanted)}`, adapter);
}

function adaptIn({ sets, losses }: Cover, query: Query, adapter: Adapter): Outcome {
  for (const loss of losses) adapter.report(query, loss);
  return combine(
    "or",
    sets.map((set) => adaptPlaced(withFields(query, set), adapter)),
    query,
  );
}

/** Platforms put one tag around a proximity, where the tree has one on each term. */
function adaptMixedFields(near: Near, adapter: Adapter): Outcome {
  const sets = nodesOf(near).flatMap((node) => (node.kind === "term" ? [node.fields] : []));
  const isIncluded = adapter.role === "include";
  const inEvery = (field: TextField) => sets.every((set) => textFieldsOf(set).includes(field));
  const fields = isIncluded ? fieldSet(sets.flat()) : textFieldsOf(["all"]).filter(inEvery);
  const reason = say`The words of this proximity are in different fields`;
  if (fields.length === 0) return drop(near, "proximity-dropped", reason, adapter);
  const message = say`${reason}, and are all searched in ${fieldNames(fields)}.`;
  adapter.report(near, {
    code: isIncluded ? "field-widened" : "field-narrowed",
    message,
    effect: isIncluded ? "broader" : "narrower",
  });
  return adaptText(withFields(near, fields), adapter);
}
