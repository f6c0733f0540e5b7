// Lumen beside Polyglot on the same Ovid and PubMed strategies, the two syntaxes that Polyglot reads.
// Give a JSON Lines file of { syntax, strategy } to use your own; the default is generated.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { translate } from "../dist/index.js";
import { percentile, report, time } from "./measure.mjs";

const loaded = createRequire(import.meta.url)("@iebh/polyglot");
const polyglot = loaded.default ?? loaded;
const TARGETS = {
  pubmed: "PubMed full",
  ovid: "Ovid MEDLINE",
  wos: "WoS Advanced",
  scopus: "Scopus (advanced search)",
};
const WORDS =
  "gout urate purine diet exercise weight kidney joint flare therapy colchicine adult trial pain crystal".split(" ");

function generated(syntax, blocks, seed) {
  const word = (index) => WORDS[(seed + index * 7) % WORDS.length];
  const ovid = (at) => [
    `exp ${word(at)}/`,
    `(${word(at + 1)}* or ${word(at + 2)} or "${word(at + 3)} ${word(at + 4)}").ti,ab.`,
    `(${word(at + 5)} adj3 (${word(at + 6)}* or ${word(at + 7)})).tw.`,
  ];
  const pubmed = (at) => [
    `"${word(at)}"[Mesh]`,
    `${word(at + 1)}*[tiab] OR ${word(at + 2)}[tiab] OR "${word(at + 3)} ${word(at + 4)}"[tiab]`,
    `${word(at + 5)}[tw] AND (${word(at + 6)}*[ti] OR ${word(at + 7)}[ti])`,
  ];
  const cite = (number) => (syntax === "ovid" ? number : `#${number}`);
  const lines = [];
  const concepts = [];
  for (let block = 0; block < blocks; block++) {
    const last = lines.push(...(syntax === "ovid" ? ovid : pubmed)(block));
    concepts.push(cite(lines.push([last - 2, last - 1, last].map(cite).join(" OR "))));
  }
  lines.push(concepts.join(" AND "));
  return {
    syntax,
    strategy: lines.map((line, index) => `${syntax === "ovid" ? `${index + 1}.` : `#${index + 1}`} ${line}`).join("\n"),
  };
}

const generatedSet = (count, blocks) =>
  Array.from({ length: count }, (_, seed) => generated(seed % 2 ? "ovid" : "pubmed", blocks, seed));
const [file] = process.argv.slice(2);
const sets = file
  ? {
      [file.split("/").at(-1)]: readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map(JSON.parse)
        .filter(({ syntax }) => syntax === "ovid" || syntax === "pubmed"),
    }
  : { "5 lines": generatedSet(200, 1), "41 lines": generatedSet(60, 10), "401 lines": generatedSet(4, 100) };

const tools = {
  Lumen: (strategy, from, to) => translate(strategy, { from, to }),
  Polyglot(strategy, _from, to) {
    // It prints debugging text for some strategies.
    const { log } = console;
    console.log = () => {};
    try {
      polyglot.translate(strategy, TARGETS[to]);
    } catch {
      // Its time until it fails still counts.
    }
    console.log = log;
  },
};

for (const [name, strategies] of Object.entries(sets)) {
  const jobs = strategies.flatMap(({ syntax, strategy }) =>
    Object.keys(TARGETS)
      .filter((to) => to !== syntax)
      .map((to) => [strategy, syntax, to]),
  );
  const times = { Lumen: [], Polyglot: [] };
  for (let round = 0; round < 3; round++) {
    for (const [tool, run] of Object.entries(tools)) {
      const total = await time(() => {
        for (const job of jobs) run(...job);
      });
      times[tool].push(total / jobs.length);
    }
  }
  const [lumen, peer] = [percentile(times.Lumen, 0.5), percentile(times.Polyglot, 0.5)];
  report(`Translate ${name}: Lumen, median of 3 rounds`, lumen, "ms");
  report(`Translate ${name}: Polyglot, median of 3 rounds`, peer, "ms");
  report(`Translate ${name}: times as fast as Polyglot, first round`, times.Polyglot[0] / times.Lumen[0], "×");
  report(`Translate ${name}: times as fast as Polyglot`, peer / lumen, "×", { least: 10 });
}
