import { type Prose, say } from "../../base/phrase.ts";
import { excerpt } from "../reading/findings.ts";
import { type DateRange, DEFAULT_FIELDS, type Limit, type LimitName } from "../tree.ts";
import { adaptName } from "./headings.ts";
import { type Adapter, drop, type Outcome } from "./outcome.ts";

const NAMES: Record<LimitName, Prose> = {
  language: say`the language`,
  type: say`the publication type`,
  subheading: say`the subheading`,
  doi: say`the DOI`,
  pmid: say`the PMID`,
  site: say`the site`,
  subset: say`the subset`,
  platform: say`the limit`,
};

export function adaptLimit(limit: Limit, isAlternative: boolean, adapter: Adapter): Outcome {
  const { name, limits, platform } = adapter.abilities;
  const values = limits?.[limit.name];
  if (values === true || values?.includes(limit.value.toLowerCase())) return limit;
  if (limit.name === "platform" && platform && limit.value.startsWith(`${platform}:`)) return limit;
  const reason = say`${name} has no query for ${NAMES[limit.name]} “${excerpt(limit.name === "platform" ? limit.value.replace(/^\w+:/, "") : limit.value)}”`;
  // Leaving out one branch of an OR would take the whole concept with it.
  if (isAlternative && adapter.role === "include" && (limit.name === "type" || limit.name === "subheading")) {
    adapter.report(limit, {
      code: "limit-as-words",
      message: say`${reason}, so it is searched as text.`,
      effect: "dropped",
    });
    return adaptName(limit.value, DEFAULT_FIELDS, limit, adapter);
  }
  if (isAlternative && adapter.role === "include" && (limit.name === "subset" || limit.name === "platform")) {
    adapter.report(limit, {
      code: "alternative-dropped",
      message: say`${reason}, so this alternative is left out.`,
      effect: "narrower",
    });
    return "nothing";
  }
  return drop(limit, "limit-dropped", reason, adapter);
}

export function adaptDate(range: DateRange, adapter: Adapter): Outcome {
  const { name, dates } = adapter.abilities;
  const precision = dates?.[range.basis];
  if (!precision) {
    const reason =
      range.basis === "entered"
        ? say`${name} has no query for the date a record was added`
        : say`${name} has no query for the date of publication`;
    return drop(range, "limit-dropped", reason, adapter);
  }
  if (precision === "day") return range;
  const { from, to } = range;
  const [cutsFirst, cutsLast] = [from && !/^\d+(?:-01){0,2}$/.test(from), to && !/^\d+(?:-12(?:-31)?)?$/.test(to)];
  const inwards = adapter.role === "exclude" ? 1 : 0;
  const first = from && String(Number(from.slice(0, 4)) + (cutsFirst ? inwards : 0));
  const last = to && String(Number(to.slice(0, 4)) - (cutsLast ? inwards : 0));
  const reason = say`${name} limits by whole years`;
  if (first && last && first > last) return drop(range, "limit-dropped", reason, adapter);
  if (cutsFirst || cutsLast) {
    const message = say`${reason}, so this covers ${first ?? say`all years`} to ${last ?? say`the present`}.`;
    adapter.report(range, { code: "date-rounded", message, effect: inwards ? "narrower" : "broader" });
  }
  return { ...range, ...(first && { from: first }), ...(last && { to: last }) };
}
