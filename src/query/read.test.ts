import { describe, expect, test } from "vitest";
import { filterRecords } from "./filter-records.ts";
import { MAX_DEPTH, MAX_STRATEGY_CHARACTERS, MAX_STRATEGY_LINES } from "./limits.ts";
import { parseQuery, readStrategy } from "./read.ts";
import { finalQuery } from "./strategy.ts";
import { printQuery, writeStrategy } from "./write.ts";

function meaning(text, syntax) {
  const { strategy, diagnostics } = readStrategy(text, { syntax });
  return strategy ? printQuery(finalQuery(strategy)) : diagnostics;
}
const errors = (text, syntax) =>
  readStrategy(text, { syntax })
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(({ code, line, column }) => `${line}:${column} ${code}`);

describe("Lumen's syntax", () => {
  test.each([
    'title:(nudg* OR "choice architecture") AND (doctor* NEAR/2 prescrib*) AND year:2015..',
    'mesh.major.noexp:"Gout/drug therapy/diagnosis" OR emtree:"CD4\\/CD8 ratio"',
    "title,abstract:(colo$r PRE/0 wom?n) NOT all:手机",
    'date:2020-03..2021 AND entered:..2019-02-28 AND doi:"10.1/a(b)" AND language:english',
  ])("%s is printed as it is written", (text) => expect(printQuery(parseQuery(text))).toBe(text));

  test.each([
    ["heart attack", "heart AND attack"],
    ["title:heart attack", "title:heart AND attack"],
    ["a and not b", "a NOT b"],
    ["a NEAR/1 b OR c", "(a NEAR/1 b) OR c"],
    ["Gout: a review", '"Gout:" AND a AND review'],
    ["(a OR b) 2020", '(a OR b) AND "2020"'],
    ["a\nb\n#1 NOT #2", "a NOT b"],
    ["#1 a\n#2 b\n#3 #1 NOT #2", "a NOT b"],
    ["1. type 1\n2. type 2\n3. #1 OR #2", '(type AND "1") OR (type AND "2")'],
  ])("%j means %s", (text, expected) => expect(meaning(text, "lumen")).toBe(expected));

  test("mixing AND and OR is an error that offers both readings", () => {
    expect(() => parseQuery("a OR b AND c")).toThrow("either a OR (b AND c) or else (a OR b) AND c");
  });

  test("line numbers and labels survive being stored", () => {
    const text = '2. gout  // Population: "adults"\n5. #2 AND diet';
    expect(writeStrategy(readStrategy(text).strategy, "lumen").text).toBe(text);
  });

  test("filterRecords takes loose records, and any syntax", () => {
    const records = [
      { id: 1, title: "Gout and diet", year: "2020" },
      { id: "b", abstract: "Gout", year: null },
    ];
    expect(filterRecords("gout", records)).toEqual(["1", "b"]);
    expect(filterRecords("gout.ab.", records)).toEqual(["b"]);
    expect(filterRecords("TS=gout AND PY=2020", records, { syntax: "wos" })).toEqual(["1"]);
  });
});

test.each([
  ["pubmed", "a[ti] OR b[ti] AND c[ti]", "title:((a OR b) AND c)"],
  ["embase", "(a OR b AND c):ti", "title:((a OR b) AND c)"],
  ["wos", "TI=(a OR b AND c)", "title:(a OR (b AND c))"],
  ["ebsco", "TI (a OR b AND c)", "title:(a OR (b AND c))"],
  ["scopus", "TITLE(a AND b OR c AND NOT d AND e)", "title:((a AND (b OR c)) NOT (d AND e))"],
  ["pubmed", "a b[ti] OR c d", 'title:"a b" OR all:(c AND d)'],
  ["acm", "Title:(a b)", "title:(a OR b)"],
  ["ovid", "(wom#n or colo?r or gene$ or rat$2 or ab:).ti.", "title:(wom?n OR colo$r OR gene* OR rat$$ OR ab*)"],
  ["ebsco", "TI (wom?n OR colo#r OR why?)", "title:(wom?n OR colo$r OR why)"],
  ["ovid", "(a adj b adj3 c).ti.", "title:((a PRE/0 b) NEAR/2 c)"],
  ["embase", "(a NEXT/1 b NEAR/3 c):ti", "title:((a PRE/0 b) NEAR/2 c)"],
  ["scopus", "TITLE((a PRE/0 b) W/2 c)", "title:((a PRE/0 b) NEAR/2 c)"],
  ["ebsco", "TI (a W0 b N2 c)", "title:((a PRE/0 b) NEAR/2 c)"],
  ["ebsco", "TI (N95 OR mask)", "title:(N95 OR mask)"],
  ["wos", "TI=(a NEAR b)", "title:(a NEAR/15 b)"],
  [
    "ovid",
    'exp *"Wounds and Injuries"/dt, su [Drug Therapy, Surgery]',
    'mesh.major:"Wounds and Injuries/drug therapy/surgery"',
  ],
  ["ovid", "Gout.sh. or dt.fs. or (PET/CT).ti.", 'mesh.noexp:"Gout" OR subheading:"drug therapy" OR title:"PET/CT"'],
  [
    "pubmed",
    '"Gout/prevention and control"[Mesh:NoExp] OR dt[sh]',
    'mesh.noexp:"Gout/prevention & control" OR subheading:"drug therapy"',
  ],
  ["pubmed", "sensitivity and specificity[mh]", 'mesh:"sensitivity and specificity"'],
  ["embase", "'crohn's disease'/exp/mj OR 'gout'/de", `emtree.major:"crohn's disease" OR emtree.noexp:"gout"`],
  [
    "cochrane",
    "MeSH descriptor: [Gout] this term only and with qualifier(s): [drug therapy - DT]",
    'mesh.noexp:"Gout/drug therapy"',
  ],
  ["ebsco", '(MM "Gout+/DT") OR DE "Pain"', 'cinahl.major:"Gout/drug therapy" OR apa.noexp:"Pain"'],
  ["proquest", 'MAINSUBJECT.EXACT.EXPLODE("Gout" OR "Pain")', 'subject:"Gout" OR subject:"Pain"'],
  ["pubmed", '2017:2023[pdat] AND ("2008/3/1"[edat] : "3000"[edat])', "year:2017..2023 AND entered:2008-03-01.."],
  ["embase", "2020:py", "year:2020"],
  ["ovid", "2020.yr.", "year:2020"],
  ["scopus", "PUBYEAR > 2015 AND PUBYEAR BEF 2020", "year:2016.. AND year:..2019"],
  ["ovid", 'a.ti.\nlimit 1 to (humans and yr="2005 -Current")', 'title:a AND mesh.noexp:"Humans" AND year:2005..'],
  [
    "pubmed",
    "a[ti] Filters: Review, Letter, from 2017 - 2023",
    "title:a AND (type:review OR type:letter) AND year:2017..2023",
  ],
  ["cochrane", "#1 a:ti\n#2 b:ti\n#3 {OR #1-#2} in Trials", "title:(a OR b)"],
  [
    "ovid",
    "5 fluorouracil.ti.\n6 mercaptopurine.ti.\nother.ti.\nmore.ti.\nor/1-2",
    'title:("5 fluorouracil" OR "6 mercaptopurine")',
  ],
  ["ovid", '1. a.ti.\nb.ti.\n1 or 2\n"c".ti.\n3 and 4', "title:((a OR b) AND c)"],
  ["pubmed", "Block 1:\na[ti] OR b[ti]\nAND\nBlock 2:\nc[ti] OR d[ti]", "title:((a OR b) AND (c OR d))"],
])("%s reads %j", (syntax, text, expected) => expect(meaning(text, syntax)).toBe(expected));

describe("a pasted strategy means what the clean one does", () => {
  const rows = ["exp Gout/", '("uric acid" or non-purine diet*).ti,ab.', "or/1-2"];
  const numbered = (mark) => rows.map((row, index) => `${mark.replaceAll("n", index + 1)}${row}`);
  const clean = numbered("n. ").join("\n");
  test.each([
    ["unnumbered", rows.join("\n")],
    ...["n ", "n\t", "#n ", "# n. ", "n) ", "n.", "n\n"].map((mark) => [
      `numbered ${JSON.stringify(mark)}`,
      numbered(mark).join("\n"),
    ]),
    ["from Windows, with blank rows", `\ufeff${numbered("n. ").join("\r\n\r\n")}\r\n`],
    ["from Word", clean.replace('"uric acid"', "“uric\u00a0ac\u00adid”").replaceAll("-", "–")],
    ["wrapped in a phrase", clean.replace("non-purine ", "non-purine\n")],
    ["wrapped at an operator, unnumbered", rows.join("\n").replace(" or ", " or\n  ")],
    ["wrapped before a tag", clean.replace(").ti", ")\n.ti")],
    [
      "with counts in brackets",
      numbered("n     ")
        .map((row) => `${row} (1,234)`)
        .join("\n"),
    ],
    [
      "with a column of counts",
      `#\tSearches\tResults\n${numbered("n\t")
        .map((row) => `${row}\t1234`)
        .join("\n")}`,
    ],
    [
      "with counts after a space",
      numbered("n ")
        .map((row) => `${row} 1234`)
        .join("\n"),
    ],
    [
      "with a cell on each row",
      numbered("n\n")
        .map((row) => `${row}\n1234`)
        .join("\n"),
    ],
    ["with a wrapped note", clean.replace(".ti,ab.", ".ti,ab. [mp=title, abstract,\noriginal title] (12)")],
    ["under headings", `Database: Ovid MEDLINE(R) <1946 to 2024>\nSearch Strategy:\n------\n${clean}`],
    ["with a total", `${clean}\nTotal references = 1551`],
    ["under a title", `Appendix 2. Our search for trials of diet\n\n${clean}`],
    ["with a heading between lines", clean.replace("\n2.", "\nDiet terms\n2.")],
    ["newest first", numbered("n. ").reverse().join("\n")],
  ])("%s", (_, text) => expect(meaning(text, undefined)).toBe(meaning(clean, "ovid")));
});

describe("bad input", () => {
  test("every error comes at once, with its line and column", () => {
    expect(
      errors(
        '1. (a or b.ti.\r\n2. a or or b\r\n3. "c.ti.\r\n4. a.zz. and\r\n5. 5 and 9\r\n5. limit 1 to yr=20',
        "ovid",
      ),
    ).toEqual([
      "1:4 unbalanced-bracket",
      "2:9 doubled-operator",
      "3:4 unbalanced-quote",
      "4:5 unknown-field",
      "4:10 dangling-operator",
      "5:4 circular-reference",
      "5:10 missing-line",
      "6:1 repeated-line-number",
      "6:15 bad-date",
    ]);
  });

  test.each([
    ["lumen", "", "empty-strategy"],
    ["lumen", "titel:a", "unknown-field"],
    ["lumen", "NOT a", "dangling-operator"],
    ["lumen", "year:2021..2020", "bad-date"],
    ["lumen", "date:2021-02-30", "bad-date"],
    ["lumen", "a NEAR b", "bad-proximity"],
    ["wos", "TS=((a b) NEAR/2 c)", "bad-proximity"],
    ["pubmed", '"a b"[tw:~2]', "bad-proximity"],
    ["ovid", "a.ti.\nor/3-1", "bad-line-range"],
    ["ovid", "gout[tiab]", "unexpected-character"],
  ])("%s refuses %j", (syntax, text, code) => expect(errors(text, syntax)[0]).toContain(code));

  const chain = (length, line) => ["a", ...Array.from({ length }, (_, index) => line(index + 1))].join("\n");
  test.each([
    ["length", "a".repeat(MAX_STRATEGY_CHARACTERS + 1), "strategy-too-large"],
    ["a term", `"${"a".repeat(1001)}"`, "term-too-long"],
    ["lines", "a\n".repeat(MAX_STRATEGY_LINES + 1), "strategy-too-large"],
    ["brackets", `${"(".repeat(50_000)}a${")".repeat(50_000)}`, "too-deep"],
    ["operators", `a${" NOT a".repeat(20_000)}`, "too-deep"],
    ["references in a chain", chain(MAX_DEPTH + 1, (number) => `#${number} NOT b`), "too-deep"],
    ["references that double", chain(60, (number) => `#${number} OR #${number}`), "strategy-too-large"],
    ["ranges", "a.ti.\nor/1-99999999999", "strategy-too-large"],
  ])("past the limit of %s, it is refused", (_, text, code) =>
    expect(errors(text)).toEqual([expect.stringContaining(code)]),
  );
});
