import { english, type Prose, say, type Worded } from "../../base/phrase.ts";
import { capitalised, formatCount, listOf, plural } from "../../base/wording.ts";
import type { KnownCell } from "../../review/diagnosis/diagnosis.ts";
import { isAboutDraft, planAssumptions } from "../../review/plan/plan-assumptions.ts";
import type { StoredTest } from "../../review/testing/test-run.ts";
import { type Block, list, paragraph, table } from "../document.ts";
import type { Facts } from "../facts.ts";
import { asSentence, countOrUnknown, longDate, nameOf, opening, period, sentences } from "../prose.ts";
import { mainSearches } from "../statements.ts";

/** The latest test of the plan that Lumen last ran, or, before any run, of the plan as it stands. */
function decisiveTest(facts: Facts): Worded<StoredTest> | undefined {
  const run = mainSearches(facts).filter(({ receipt }) => !receipt.reported);
  const version = run.length > 0 ? Math.max(...run.map(({ receipt }) => receipt.planVersion)) : facts.state.planVersion;
  return facts.entries("tested").findLast(({ event }) => event.test.planVersion === version)?.event.test;
}

export function recallStatement(facts: Facts): string | null {
  const recall = decisiveTest(facts)?.diagnosis.knownRecall;
  if (!recall?.total) return null;
  const unknown = recall.unknown > 0 ? `; ${formatCount(recall.unknown)} could not be checked` : "";
  return `In a test, the strategy found ${formatCount(recall.found)} of the ${plural(recall.total, "paper")} known to be relevant${unknown}.`;
}

const OUTCOMES: Record<KnownCell["status"], string> = {
  found: "Found in",
  "not-indexed": "Not indexed in",
  "failed-line": "Missed by the strategy in",
  missed: "Missed by the strategy in",
  "removed-by-limit": "Removed by a limit in",
  unknown: "Not checked in",
};

function knownPapers(facts: Facts): Block[] {
  const test = decisiveTest(facts);
  const inImports = facts.searches.flatMap(({ receipt: { imported, databaseName } }) => {
    const { found = [], missed = [] } = imported?.knownPapers ?? {};
    const total = found.length + missed.length;
    return total > 0
      ? `The records imported from ${databaseName} held ${found.length} of ${plural(total, "known paper")}.`
      : [];
  });
  if (!test?.diagnosis.knownRecall.total) {
    const text = "The strategy that was run was not tested against papers known to be relevant.";
    return [paragraph(inImports.length > 0 ? inImports.join(" ") : text, "Known papers.")];
  }
  const rows = test.diagnosis.knownPapers.map(({ id, title, year, sources }) => {
    const outcomes = [...new Set(Object.values(OUTCOMES))].map((outcome) => {
      const ids = test.plan.sources.filter((source) => sources[source] && OUTCOMES[sources[source].status] === outcome);
      return ids.length > 0 && `${outcome} ${listOf(ids.map((source) => test.results[source]?.name ?? source))}.`;
    });
    return [sentences(title, year !== null && `(${year})`) || "–", id, sentences(...outcomes)];
  });
  const caveat = "Known papers that guided the strategy overstate how much of the unknown literature it finds.";
  return [
    paragraph(sentences(recallStatement(facts), ...inImports, caveat), "Known papers."),
    table(
      { Paper: 40, Identifier: 32, Outcome: 28 },
      rows,
      `Table 3. Known papers in the test of ${longDate(test.timestamp)}.`,
    ),
  ];
}

export const VERDICTS = {
  TOO_BROAD: say`too broad`,
  TOO_NARROW: say`too narrow`,
  APPROPRIATE: say`within the advised range`,
};

export const hitsOf = ({ plan, results }: StoredTest): Prose[] =>
  plan.sources.flatMap((source) => {
    const result = results[source];
    return result && result.status !== "skipped" ? say`${result.name}: ${countOrUnknown(result.estimatedTotal)}` : [];
  });

/** How and why the strategy changed, and how it was checked. */
export function development(facts: Facts): Block[] {
  const tests = facts.entries("tested").map(({ event }) => event.test);
  const rows = facts.versions.map(({ version, at, by, summary, reason }) => {
    const test = tests.findLast(({ planVersion }) => planVersion === version);
    return [
      String(version),
      longDate(at),
      capitalised(nameOf(by)),
      sentences(asSentence(summary), reason && asSentence(reason)),
      test ? hitsOf(test).map(english).join("; ") || "–" : "Not tested",
    ];
  });
  const approvals = facts.entries("approved").map(({ at, event: { approval, proposal } }) => {
    const what =
      proposal.kind === "plan"
        ? `version ${proposal.planVersion}`
        : `a ${proposal.kind === "tool" ? "tool's" : "citation"} search`;
    const scope = approval.standing ? "for repeated runs" : `for a ${approval.mode} run`;
    return `${capitalised(nameOf(approval.by))} approved ${what} ${scope} on ${longDate(at)}.`;
  });
  const tested =
    tests.length > 0
      ? `${opening(tests.length, "test")} ${period(tests.map(({ timestamp }) => timestamp))} counted and sampled the hits; tests add no records.`
      : "No test was made.";
  const { choices } = facts.state;
  // Lumen's own notes speak to its user of defaults and drafts, and what they say is reported elsewhere.
  const assumptions = choices.assumptions.filter(
    (each) => !planAssumptions(choices.plan).map(english).includes(each) && !isAboutDraft(each),
  );
  return [
    paragraph(sentences(`The search plan had ${plural(rows.length, "version")}.`, tested)),
    ...list(approvals),
    table(
      { Version: 9, Date: 18, By: 14, "Change and reason": 36, "Hits in test": 23 },
      rows,
      "Table 2. Versions of the search plan.",
    ),
    ...knownPapers(facts),
    ...(assumptions.length > 0
      ? [paragraph("The search rests on the following.", "Assumptions."), ...list(assumptions)]
      : []),
  ];
}
