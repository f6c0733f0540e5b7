import { type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import type { Abilities } from "../abilities.ts";
import { textFieldsOf } from "../evaluate.ts";
import type { Loss, Role } from "../loss.ts";
import { fieldSet, sameFields } from "../shape.ts";
import { DEFAULT_FIELDS, FIELDS, type Field } from "../tree.ts";

type FieldSets = readonly (readonly Field[])[];

/** The tags to search in place of some fields, joined by OR. None means that it cannot be done. */
export interface Cover {
  readonly sets: FieldSets;
  readonly losses: readonly Loss[];
}

const NAMES: Record<Field, Prose> = {
  title: say`title`,
  abstract: say`abstract`,
  keywords: say`keywords`,
  headings: say`subject headings`,
  author: say`author`,
  venue: say`source title`,
  affiliation: say`affiliation`,
  all: say`all fields`,
};
export const fieldNames = (fields: readonly Field[]): Prose => listed(fieldSet(fields).map((field) => NAMES[field]));

const contains = (outer: readonly Field[], inner: readonly Field[]) =>
  outer.includes("all") || inner.every((field) => outer.includes(field));

const covers = new WeakMap<FieldSets, Map<number, Cover & { name: string }>>();

/** `offered` is the platform's field sets, or those of them that allow proximity. */
export function coverOf(wanted: readonly Field[], role: Role, abilities: Abilities, offered = abilities.fields): Cover {
  if (offered === "any") return { sets: [fieldSet(wanted)], losses: [] };
  const known = covers.get(offered) ?? new Map<number, Cover & { name: string }>();
  const key = wanted.reduce((bits, field) => bits | (2 << FIELDS.indexOf(field)), role === "include" ? 1 : 0);
  let cover = known.get(key);
  if (cover?.name !== abilities.name) {
    cover = { name: abilities.name, ...findCover(wanted, role, abilities, offered) };
    covers.set(offered, known.set(key, cover));
  }
  return cover;
}

function findCover(wanted: readonly Field[], role: Role, abilities: Abilities, offered: FieldSets): Cover {
  const exact = offered.find((set) => sameFields(set, fieldSet(wanted)));
  if (exact) return { sets: [exact], losses: [] };
  const { name, fields } = abilities;
  const isOffered = (field: Field) => fields === "any" || fields.some((set) => set.includes(field));
  const isAbsent = (field: Field) =>
    !isOffered(field) &&
    (field === "keywords" || field === "headings" || (wanted.includes("all") && !isOffered("all")));
  const present = textFieldsOf(wanted).filter((field) => !isAbsent(field));
  if (present.length === 0) {
    const sets = role === "include" ? findCover(DEFAULT_FIELDS, role, abilities, offered).sets : [];
    const message = say`${name} has no ${fieldNames(wanted)}, so these words are searched in ${fieldNames(sets.flat())}.`;
    return { sets, losses: [{ code: "field-replaced", message, effect: "dropped" }] };
  }

  let sets: (readonly Field[])[] = [];
  const isMissing = (field: Field) => !sets.some((set) => contains(set, [field]));
  const largestFirst = offered.toSorted((a, b) => textFieldsOf(b).length - textFieldsOf(a).length);
  for (const set of largestFirst) if (contains(present, set) && set.some(isMissing)) sets.push(set);
  for (const field of role === "include" ? present : []) {
    if (!isMissing(field)) continue;
    const surplus = (set: readonly Field[]) => textFieldsOf(set).filter((each) => !present.includes(each)).length;
    const [wider] = largestFirst.filter((set) => contains(set, [field])).sort((a, b) => surplus(a) - surplus(b));
    if (!wider) return { sets: [], losses: [] };
    sets = [...sets.filter((set) => !contains(wider, set)), wider];
  }

  // One tag that only adds the index terms is easier to read and to run than the clause written out twice.
  const withHeadings = offered.find((set) => sameFields(set, fieldSet([...present, "headings"])));
  if (role === "include" && sets.length > 1 && withHeadings) sets = [withHeadings];

  const searched = fieldSet(sets.flat());
  const losses: Loss[] = [];
  const message = say`${name} has no tag for just ${fieldNames(wanted)}, so this is searched in ${fieldNames(searched)}.`;
  if (!contains(wanted, searched)) {
    const isSlight = searched.every((field) => wanted.includes(field) || field === "keywords" || field === "headings");
    losses.push({ code: "field-widened", message, effect: "broader", severity: isSlight ? "note" : "warning" });
  }
  if (!contains(searched, wanted)) {
    const isSlight = !present.some(isMissing);
    const absent = say`${name} has no field for ${fieldNames(textFieldsOf(wanted).filter(isMissing))}, so this is searched in ${fieldNames(searched)}.`;
    losses.push({
      code: "field-narrowed",
      message: isSlight ? absent : message,
      effect: "narrower",
      severity: isSlight ? "note" : "warning",
    });
  }
  return { sets, losses };
}
