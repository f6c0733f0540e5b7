// Writes the files of a review of a given size, and sends their names to the process that forked this one.
import { createWriteStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { writeRecords } from "../../dist/index.js";
import { syntheticRecords, TOPICS } from "../synthetic.mjs";

const SEED = Number(process.env.SEED ?? 20_417);
const WORDS = TOPICS.flat().filter((term) => !term.includes(" "));
const BLOCKS = [
  [...WORDS.slice(0, 40), ..."health care effects model disease methods group compared based associated".split(" ")],
  "patients study results treatment using data analysis clinical risk use".split(" "),
];
const PATTERNS = BLOCKS.map((words) => new RegExp(`\\b(${words.join("|")})\\b`, "i"));

const isHit = ({ title, abstract, keywords }) =>
  PATTERNS.every((each) => each.test([title, abstract, keywords].join()));

/** Records until `size` of them are hits. `hits` gets the first `kept` of those. */
function* libraryOf(size, hits, kept) {
  let found = 0;
  for (const record of syntheticRecords(Number.POSITIVE_INFINITY, { seed: SEED })) {
    yield record;
    if (!isHit(record)) continue;
    if (found < kept) hits.push(record);
    if (++found === size) return;
  }
}

/** An Ovid strategy that grows with the review: 5 lines at 500 works, and 500 at 50,000. */
function longStrategy(size) {
  const count = Math.min(900, Math.ceil(size / 100) - 1);
  const lines = Array.from({ length: count }, (_, at) => {
    const [one, other] = [WORDS[at % WORDS.length], WORDS[(7 * at + 3) % WORDS.length]];
    return `${at + 1}. (${one}* adj${2 + (at % 5)} ${other}).ti,ab.`;
  });
  return [...lines, `${count + 1}. or/1-${count}`].join("\n");
}

/** The files of a review whose search retrieves `size` works, and what Lumen should make of them. */
async function writeInputs(folder, size) {
  const [library, exported, strategyFile, longFile] = ["big.jsonl.gz", "embase.ris", "strategy.txt", "long.txt"].map(
    (name) => join(folder, name),
  );
  const duplicates = Math.ceil(size / 20);
  const hits = [];
  await pipeline(
    writeRecords(libraryOf(size, hits, duplicates), "jsonl"),
    createGzip({ level: 1 }),
    createWriteStream(library),
  );
  // Half of the imported search is new, and half is as another database would describe the same papers.
  const again = hits.map((record) => ({ ...record, id: `e${record.id}`, title: record.title.toUpperCase() }));
  const fresh = syntheticRecords(duplicates, { seed: SEED + 1 });
  await pipeline(writeRecords([...again, ...fresh], "ris"), createWriteStream(exported));

  const strategy = `1. ${BLOCKS[0].join(" OR ")}\n2. ${BLOCKS[1].join(" OR ")}\n3. #1 AND #2`;
  writeFileSync(strategyFile, strategy);
  writeFileSync(longFile, longStrategy(size));
  const ids = hits.map(({ id }) => id);
  return {
    ...{ size, duplicates, papers: size + duplicates, records: size + 2 * duplicates },
    ...{ library, exported, strategy, strategyFile, longFile },
    known: ids.slice(0, 5),
    keys: ids.slice(5, 10).map((id) => `library:big/${id}`),
  };
}

process.send(await writeInputs(process.argv[2], Number(process.argv[3])), () => process.exit());
