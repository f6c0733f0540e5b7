import type { Diagnostic } from "../../base/diagnostic.ts";
import { type Prose, say } from "../../base/phrase.ts";
import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import { type Loss, lossDiagnostic } from "../../query/loss.ts";
import { flatOperands } from "../../query/shape.ts";
import { childrenOf, nodesOf, type Query } from "../../query/tree.ts";
import { daysOf, liftLimits, linkTo, needsWords, quirksIn, quoted, unsearchable } from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";

const FIRST_DAY = "2017-01-01";
const SHORTEST_WORD = 3;

const ABILITIES: Abilities = { name: "GDELT", fields: [["all"]], phrases: true, not: true };

/** "20200331235959". */
export const stampOf = (moment: number): string => new Date(moment).toISOString().slice(0, 19).replace(/\D/g, "");
export const momentOf = (stamp: string): number =>
  Date.parse(stamp.replace(/(....)(..)(..)(..)(..)(..)/, "$1-$2-$3T$4:$5:$6Z"));

const NESTED: Loss = {
  code: "nesting-widened",
  message: say`GDELT takes no AND or NOT inside an OR, so only the first part of this clause is required.`,
  effect: "broader",
};
const NESTED_EXCLUSION: Loss = {
  code: "not-dropped",
  message: say`GDELT can exclude only single terms, so this excludes nothing and more records may be found.`,
  effect: "dropped",
};
const dateLoss = (message: Prose): Loss => ({ code: "dates-narrowed", message, effect: "narrower" });

function atomOf(clause: Query): string {
  if (clause.kind === "limit")
    return `${clause.name === "site" ? "domain" : "sourcelang"}:${clause.value.toLowerCase()}`;
  const text = clause.kind === "term" ? clause.text : "";
  // A short word is refused as a phrase, and a bare "or" would be read as the operator.
  return /^[\p{L}\p{N}]+$/u.test(text) && !/^or$/i.test(text) ? text.toLowerCase() : quoted(text);
}

/** GDELT takes only groups side by side, each a flat OR or an excluded term. */
function groupsOf(query: Query, report: (clause: Query, loss: Loss) => void): string[] {
  const alternatives = (clause: Query): string[] => {
    const [first] = childrenOf(clause);
    if (!first) return [atomOf(clause)];
    if (clause.kind === "or") return clause.operands.flatMap(alternatives);
    report(clause, NESTED);
    return alternatives(first);
  };
  if (query.kind === "and") return query.operands.flatMap((operand) => groupsOf(operand, report));
  if (query.kind === "not") {
    const excluded = flatOperands("or", [query.exclude]);
    for (const clause of excluded) if (childrenOf(clause).length > 0) report(clause, NESTED_EXCLUSION);
    const terms = excluded.filter((clause) => childrenOf(clause).length === 0);
    return [...groupsOf(query.include, report), ...terms.map((clause) => `-${atomOf(clause)}`)];
  }
  const atoms = [...new Set(alternatives(query))];
  return atoms.length > 1 ? [`(${atoms.join(" OR ")})`] : atoms;
}

function lossOf(clause: Query): Loss | undefined {
  if (clause.kind === "limit" && clause.name === "site") {
    const message = say`GDELT also matches longer names that end in “${clause.value}”.`;
    return { code: "site-widened", message, effect: "broader", severity: "note" };
  }
  if (clause.kind !== "term" || clause.text.length >= SHORTEST_WORD) return undefined;
  const message = say`GDELT may refuse the whole query for a word as short as “${clause.text}”. Spell it out.`;
  return { code: "word-too-short", message, effect: "narrower" };
}

export function renderGdelt(given: Query): RenderedQuery {
  const { rest, limits } = liftLimits(given, (clause) => clause.kind === "date");
  if (!rest) return unsearchable([needsWords("GDELT")]);
  const values = (name: string, allowed: RegExp) =>
    nodesOf(rest).flatMap((node) =>
      node.kind === "limit" && node.name === name && allowed.test(node.value) ? node.value.toLowerCase() : [],
    );
  // A domain with a dash finds nothing at all, which would pass for an empty result.
  const supported = { site: values("site", /^[a-z\d.]+$/i), language: values("language", /^[a-z]+$/i) };
  const adapted = adapt(rest, { ...ABILITIES, limits: supported });
  if (!adapted.query) return unsearchable(adapted.diagnostics);
  const diagnostics: Diagnostic[] = [...adapted.diagnostics, ...quirksIn(adapted.query, lossOf)];
  const report = (clause: Query, loss: Loss) => void diagnostics.push(lossDiagnostic(loss, "include", clause.span));
  const text = groupsOf(adapted.query, report).join(" ");

  const { from, to } = daysOf(limits);
  if (to && to < FIRST_DAY) {
    return unsearchable([
      { code: "nothing-searchable", severity: "error", message: say`GDELT has no news from before 2017.` },
    ]);
  }
  const dates: Record<string, string> = {};
  if (from || to) {
    const isCovered = from !== undefined && from >= FIRST_DAY;
    if (!isCovered) report(limits[0] ?? given, dateLoss(say`GDELT has no news from before 2017.`));
    // GDELT leaves out both ends.
    dates.startdatetime = stampOf(isCovered && from > FIRST_DAY ? Date.parse(from) - 1000 : Date.parse(FIRST_DAY));
    if (to) dates.enddatetime = stampOf(Date.parse(to) + 86_400_000);
  } else report(given, dateLoss(say`With no date limit, GDELT searches only the last three months.`));
  return {
    text,
    filters: Object.entries(dates).map(([name, value]) => `${name}=${value}`),
    diagnostics,
    link: linkTo("https://api.gdeltproject.org/api/v2/doc/doc", {
      query: text,
      mode: "artlist",
      format: "html",
      ...dates,
    }),
  };
}
