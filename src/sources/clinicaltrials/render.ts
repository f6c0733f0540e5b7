import { say } from "../../base/phrase.ts";
import type { Abilities } from "../../query/abilities.ts";
import { adapt } from "../../query/adapt.ts";
import type { Loss } from "../../query/loss.ts";
import type { Style } from "../../query/syntaxes/syntax.ts";
import type { Query } from "../../query/tree.ts";
import { print } from "../../query/writing/printer.ts";
import { daysOf, linkTo, NO_PROXIMITY, quirksIn, quoted, unsearchable } from "../rendering.ts";
import type { RenderedQuery } from "../source.ts";

const NAME = "ClinicalTrials.gov";

const ABILITIES: Abilities = {
  name: NAME,
  fields: [["title"], ["all"]],
  phrases: true,
  not: true,
  dates: { published: "day", entered: "day" },
};

const STYLE: Style = {
  operators: { and: "AND", or: "OR", not: "AND NOT" },
  term: (text) => quoted(text.replace(/[[\](),]/g, " ")),
  tag: (body, fields) => (fields.includes("all") ? body : `(AREA[BriefTitle]${body} OR AREA[OfficialTitle]${body})`),
  tagsGroups: false,
  near: NO_PROXIMITY,
  date(range) {
    const { from = "MIN", to = "MAX" } = daysOf([range]);
    return `AREA[StudyFirstPostDate]RANGE[${from}, ${to}]`;
  },
};

function lossOf(clause: Query): Loss | undefined {
  if (clause.kind === "term") {
    return {
      code: "synonyms-added",
      message: say`${NAME} adds synonyms to each term.`,
      effect: "broader",
      severity: "note",
    };
  }
  if (clause.kind !== "date" || clause.basis !== "published") return undefined;
  const message = say`A registration has no date of publication, so this limits the day it was first posted, often years earlier.`;
  return { code: "date-replaced", message, effect: clause.from ? "narrower" : "broader" };
}

export function renderClinicalTrials(given: Query): RenderedQuery {
  const { query, diagnostics } = adapt(given, ABILITIES);
  if (!query) return unsearchable(diagnostics);
  const text = print(query, STYLE);
  const link = linkTo("https://clinicaltrials.gov/search", { term: text });
  return { text, filters: [], diagnostics: [...diagnostics, ...quirksIn(query, lossOf)], link };
}
