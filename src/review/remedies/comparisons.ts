import { formatCount, listOf, plural } from "../../base/wording.ts";
import { call, link, type Remedy } from "./remedy.ts";
import { ADD_KNOWN, idsOf } from "./results.ts";
import { otherSources, rewriting, type Seen, type Situation } from "./situation.ts";

/** Databases of different scope often differ severalfold. Beyond this, the query is the likelier cause. */
const SUSPECT_RATIO = 10;
const FEWEST_TO_COMPARE = 100;

/** Each known paper's standing in every source. */
const standings = (searches: readonly Seen[]) =>
  (searches[0]?.known ?? []).map(({ id }, index) => ({
    id,
    cells: searches.flatMap((search) => search.known.slice(index, index + 1).map((each) => ({ search, ...each }))),
  }));

/** Known papers that a source lacks, and that no other source of the plan is known to hold. */
export function coverageGap(situation: Situation): Remedy | undefined {
  const absent = standings(situation.searches).filter(
    ({ cells }) => cells.some(({ record }) => record === null) && !cells.some(({ record }) => record),
  );
  if (absent.length === 0) return undefined;
  const lacking = situation.searches.filter((each) =>
    absent.some(({ cells }) => cells.some(({ search, record }) => search === each && record === null)),
  );
  const ids = absent.map(({ id }) => id.value);
  const arePreprints = absent.every(({ id }) => id.scheme === "arxiv");
  const others = otherSources(situation);
  const [first, second] = arePreprints ? others.toReversed() : others;
  const byHand = call(
    "Add the papers to a library of your own, and search that too",
    "addLibrary",
    { name: "extra" },
    "files",
  );
  return {
    outcome: "DATABASE_COVERAGE_GAP",
    sources: idsOf(lacking),
    summary: `${plural(ids.length, "known paper is", "known papers are")} not indexed in ${listOf(
      lacking.map(({ receipt }) => receipt.databaseName),
      "or",
    )}, so no edit can help: ${listOf(ids.slice(0, 5))}${ids.length > 5 ? ", among others" : ""}.`,
    details: lacking.map(({ probe: { source } }) =>
      `${source.info.name}: ${source.info.coverage.replace(/\.?$/, ".")} ${source.info.biases[0] ?? ""}`.trim(),
    ),
    readings: [],
    first: first ?? byHand,
    fallback: second ?? (first ? byHand : ADD_KNOWN),
    question: {
      text: "Are the identifiers right, and are such papers within the review's scope?",
      answers: [first ?? byHand, call("Take them off the known papers", "removeKnown", { ids })],
    },
  };
}

function describeSource({ probe: { source }, receipt, sample }: Seen): string {
  const { name, coverage, stems } = source.info;
  const lacking = sample.filter(({ abstract }) => !abstract).length;
  return [
    `${name}: ${coverage.replace(/\.?$/, ".")}`,
    stems ? "It matches other forms of each word." : "It matches words as written.",
    lacking > 0 && `${lacking} of its ${plural(sample.length, "top hit")} came without an abstract.`,
    receipt.losses.length > 0 && `${plural(receipt.losses.length, "clause")} could not be searched as written.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Counts far apart, or a known paper that two sources hold and only one finds. */
export function inconsistency({ searches }: Situation): Remedy | undefined {
  const split = standings(searches).flatMap(({ id, cells }) => {
    const finding = cells.find(({ found }) => found);
    const missing = cells.find(({ record, found }) => record && found === false);
    return finding && missing ? [{ id, more: finding.search, fewer: missing.search }] : [];
  });
  const counted = searches
    .filter(({ total, receipt }) => total && receipt.sourceKind === "database")
    .sort((a, b) => (b.total ?? 0) - (a.total ?? 0));
  const [most, least] = [counted[0], counted.at(-1)];
  const isFarApart =
    most?.total && least?.total && most.total >= Math.max(FEWEST_TO_COMPARE, least.total * SUSPECT_RATIO);
  const pair = split[0] ?? (isFarApart ? { more: most, fewer: least } : undefined);
  if (!pair) return undefined;
  const { more, fewer } = pair;
  const [moreName, fewerName] = [more.receipt.databaseName, fewer.receipt.databaseName];
  const summary = split[0]
    ? `${fewerName} holds the known paper ${split[0].id.value} but does not find it, while ${moreName} does.`
    : `${moreName} has ${plural(more.total ?? 0, "hit")} and ${fewerName} only ${formatCount(fewer.total ?? 0)}.`;
  const keyPapers = more.sample.flatMap(({ doi, pmid }) => doi ?? pmid ?? []).slice(0, 3);
  const crossCheck = call(
    `Cross-check key papers: name them as known, and each source is checked for them`,
    "addKnown",
    {},
    "ids",
  );
  const tailor = rewriting(`Give ${fewerName} a strategy of its own`, fewer.probe.id);
  const inspect = link(`See how ${fewerName} reads the query`, fewer.receipt.link);
  return {
    outcome: "INCONSISTENT_RESULTS",
    sources: idsOf([more, fewer]),
    summary,
    details: [describeSource(more), describeSource(fewer)],
    readings: [],
    first: split[0] ? tailor : crossCheck,
    fallback: inspect ?? (split[0] ? crossCheck : tailor),
    question: {
      text: `Are the top hits of ${moreName} papers that you want?`,
      answers: [
        keyPapers.length > 0
          ? call("Yes: check every source for the first few", "addKnown", { ids: keyPapers })
          : crossCheck,
        rewriting(`No: give ${moreName} a tighter strategy`, more.probe.id),
      ],
    },
  };
}
