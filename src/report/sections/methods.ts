import type { Worded } from "../../base/phrase.ts";
import { VERSION } from "../../base/version.ts";
import { formatCount, listOf } from "../../base/wording.ts";
import { type Block, type Item, paragraph, table } from "../document.ts";
import type { Facts } from "../facts.ts";
import { ROUTE_LABELS } from "../flow/boxes.ts";
import { ANSWER_NEEDED } from "../formats.ts";
import { distinct, opening, period, sentences } from "../prose.ts";
import {
  answerTo,
  citationStatement,
  deduplicationStatement,
  gapStatement,
  importedStatement,
  lastSearched,
  limitsStatement,
  otherSourcesStatement,
  sourcesBy,
  totalsStatement,
  updateStatement,
  withPlatform,
} from "../statements.ts";
import { recallStatement } from "./development.ts";
import { shortfallStatement } from "./limitations.ts";
import { modelStatement } from "./models.ts";

function searchedStatement(facts: Facts): string {
  const sources = sourcesBy(facts, "database", "register");
  if (sources.length === 0) return "No search of a database or register has been completed yet.";
  const dated = sources.filter((source) => source.lastSearched);
  const undated = sources.filter((source) => !source.lastSearched);
  const dates = dated.flatMap(({ answered }) => answered.flatMap(({ date }) => date ?? []));
  const names = (among: typeof sources) => listOf(distinct(among.map(withPlatform)));
  return sentences(
    dated.length > 0 && `We searched ${names(dated)} ${period(dates)}.`,
    undated.length > 0 && `We searched ${names(undated)} on a date that was not recorded.`,
    `The searches were logged with Lumen ${VERSION}, and the strategies are given in the appendix.`,
  );
}

/** A person's answers stand where their subject comes up. */
export function methods(facts: Facts, items: Item[]): Block[] {
  const answers = (...numbers: number[]) => numbers.map((number) => answerTo(facts, number));
  const searched = facts.flow.lines.length > 0;
  const unanswered = items.filter(({ needsAnswer }) => needsAnswer).map(({ number }) => String(number));
  const texts = [
    sentences(
      searchedStatement(facts),
      ...answers(1, 2, 3, 13, 8),
      limitsStatement(facts).text,
      ...answers(9, 10, 11),
      recallStatement(facts),
      ...answers(14),
      citationStatement(facts),
      ...answers(5),
      importedStatement(facts, "website"),
      importedStatement(facts, "organisation"),
      otherSourcesStatement(facts),
      gapStatement(facts),
      ...answers(4, 6, 7),
      updateStatement(facts),
      ...answers(12),
      searched && deduplicationStatement(facts),
      ...answers(16),
      modelStatement(facts),
    ),
    sentences(searched && totalsStatement(facts), ...answers(15), shortfallStatement(facts)),
    unanswered.length > 0 &&
      `${ANSWER_NEEDED} ${opening(unanswered.length, "PRISMA-S item")} can only be completed by the authors: ${listOf(unanswered)}. The checklist gives the questions.`,
  ];
  return texts.flatMap((text) => (text ? paragraph(text) : []));
}

export function identification(facts: Facts): Block[] {
  const rows = facts.sources.map((source) => {
    const [name, records] = [source.name, source.answered.length > 0 ? formatCount(source.records) : "failed"];
    const when = source.answered.length > 0 ? lastSearched(source) : "–";
    return [name, source.platform, ROUTE_LABELS[source.route], when, records];
  });
  const columns = { Source: 24, Platform: 27, "Counted under": 19, "Last searched": 20, "Records>": 10 };
  const caption = "Table 1. Sources searched. A record counts once for a source, however many searches retrieved it.";
  return [
    ...(rows.length > 0 ? [table(columns, rows, caption)] : []),
    { kind: "flow", caption: "Figure 1. Identification of records, after PRISMA 2020. Test searches are not counted." },
  ];
}

export const checklist = (items: Worded<Item>[]): Block[] => [
  table(
    { Item: 6, Topic: 24, Report: 70 },
    items.map(({ number, name, logged, answer, question, needsAnswer }) => [
      String(number),
      name,
      sentences(logged, answer, needsAnswer && `${ANSWER_NEEDED} ${question}`),
    ]),
  ),
];
