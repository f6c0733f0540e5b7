import { english, type Prose, say } from "../../base/phrase.ts";
import { counted, formatCount, listed, sentences } from "../../base/wording.ts";
import type { SourceInfo } from "../../sources/source.ts";
import { call, link, type Remedy } from "./remedy.ts";
import { ADD_KNOWN, idsOf } from "./results.ts";
import { otherSources, rewriting, type Seen, type Situation } from "./situation.ts";

/** Databases of different scope often differ severalfold. Beyond this, the query is the likelier cause. */
const SUSPECT_RATIO = 10;
const FEWEST_TO_COMPARE = 100;
const MOST_NAMED = 5;

const coverageOf = ({ name, coverage }: SourceInfo): Prose =>
  english(coverage).endsWith(".") ? say`${name}: ${coverage}` : say`${name}: ${coverage}.`;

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
    say`Add the papers to a library of your own, and search that too`,
    "addLibrary",
    { name: "extra" },
    "files",
  );
  const where = listed(
    lacking.map(({ receipt }) => receipt.databaseName),
    "or",
  );
  const which = ids.length > MOST_NAMED ? say`${listed(ids.slice(0, MOST_NAMED))}, among others` : listed(ids);
  return {
    outcome: "DATABASE_COVERAGE_GAP",
    sources: idsOf(lacking),
    summary:
      ids.length === 1
        ? say`1 known paper is not indexed in ${where}, so no edit can help: ${which}.`
        : say`${formatCount(ids.length)} known papers are not indexed in ${where}, so no edit can help: ${which}.`,
    details: lacking.map(({ probe: { source } }) => sentences(coverageOf(source.info), source.info.biases[0])),
    readings: [],
    first: first ?? byHand,
    fallback: second ?? (first ? byHand : ADD_KNOWN),
    question: {
      text: say`Are the identifiers right, and are such papers within the review's scope?`,
      answers: [first ?? byHand, call(say`Take them off the known papers`, "removeKnown", { ids })],
    },
  };
}

function describeSource({ probe: { source }, receipt, sample }: Seen): Prose {
  const lacking = sample.filter(({ abstract }) => !abstract).length;
  return sentences(
    coverageOf(source.info),
    source.info.stems ? say`It matches other forms of each word.` : say`It matches words as written.`,
    lacking > 0 && say`${lacking} of its ${counted(sample.length, "top hit")} came without an abstract.`,
    receipt.losses.length > 0 && say`${counted(receipt.losses.length, "clause")} could not be searched as written.`,
  );
}

/** Counts far apart, or a known paper that two sources hold and only one finds. */
export function inconsistency({ searches }: Situation): Remedy | undefined {
  const split = standings(searches).flatMap(({ id, cells }) => {
    const finding = cells.find(({ found }) => found);
    const missing = cells.find(({ record, found }) => record && found === false);
    return finding && missing ? [{ id, more: finding.search, fewer: missing.search }] : [];
  });
  const bySize = searches
    .filter(({ total, receipt }) => total && receipt.sourceKind === "database")
    .sort((a, b) => (b.total ?? 0) - (a.total ?? 0));
  const [most, least] = [bySize[0], bySize.at(-1)];
  const isFarApart =
    most?.total && least?.total && most.total >= Math.max(FEWEST_TO_COMPARE, least.total * SUSPECT_RATIO);
  const pair = split[0] ?? (isFarApart ? { more: most, fewer: least } : undefined);
  if (!pair) return undefined;
  const { more, fewer } = pair;
  const [moreName, fewerName] = [more.receipt.databaseName, fewer.receipt.databaseName];
  const summary = split[0]
    ? say`${fewerName} holds the known paper ${split[0].id.value} but does not find it, while ${moreName} does.`
    : say`${moreName} has ${counted(more.total ?? 0, "hit")} and ${fewerName} only ${formatCount(fewer.total ?? 0)}.`;
  const keyPapers = more.sample.flatMap(({ doi, pmid }) => doi ?? pmid ?? []).slice(0, 3);
  const crossCheck = call(
    say`Cross-check key papers: name them as known, and each source is checked for them`,
    "addKnown",
    {},
    "ids",
  );
  const tailor = rewriting(say`Give ${fewerName} a strategy of its own`, fewer.probe.id);
  const inspect = link(say`See how ${fewerName} reads the query`, fewer.receipt.link);
  return {
    outcome: "INCONSISTENT_RESULTS",
    sources: idsOf([more, fewer]),
    summary,
    details: [describeSource(more), describeSource(fewer)],
    readings: [],
    first: split[0] ? tailor : crossCheck,
    fallback: inspect ?? (split[0] ? crossCheck : tailor),
    question: {
      text: say`Are the top hits of ${moreName} papers that you want?`,
      answers: [
        keyPapers.length > 0
          ? call(say`Yes: check every source for the first few`, "addKnown", { ids: keyPapers })
          : crossCheck,
        rewriting(say`No: give ${moreName} a tighter strategy`, more.probe.id),
      ],
    },
  };
}
