import { expect, test } from "vitest";
import { applyFixes, lint } from "./lint.ts";

test.each([
  ["question", "many-concepts", "lumen", "a b c d e f"],
  ["operators", "mixed-operators", "wos", "TS=(peat OR fen AND methane)"],
  ["operators", "mixed-operators", "embase", "(a OR b NEAR/2 c):ti"],
  ["operators", "lower-case-operator", "acm", "Title:(fire) AND Title:(ash or soot)"],
  ["operators", "missing-operator", "pubmed", "gout[ti] diet[ti]"],
  ["operators", "doubled-operator", "ovid", "(a or or b).ti."],
  ["operators", "glued-operator", "ovid", "(techniq*or block*).ti."],
  ["operators", "proximity-ignored", "pubmed", '"knee* pain"[tiab:~2]'],
  ["operators", "proximity-chain", "scopus", "TITLE(a W/2 b W/5 c)"],
  ["operators", "bad-proximity", "scopus", "TITLE(a W/300 b)"],
  ["operators", "synonyms-anded", "lumen", "colour AND color"],
  ["operators", "risky-not", "lumen", "gout NOT children"],
  ["headings", "bad-subheading", "ovid", "Gout/zz or gout.ti."],
  ["headings", "bad-subheading", "ovid", "Gout/ra or gout.ti."],
  ["headings", "not-exploded", "ovid", "Gout/ or Pain/ or Diet/ or gout.ti."],
  ["headings", "unquoted-heading", "pubmed", "Back Pain[mh] OR lumbago[tiab]"],
  ["headings", "no-text-words", "pubmed", "Gout[mh] AND (Diet[mh] OR diet*[tiab])"],
  ["headings", "no-headings", "pubmed", "gout[tiab] AND (Diet[mh] OR diet*[tiab])"],
  ["text-words", "unsupported-wildcard", "pubmed", "ear*[tiab]"],
  ["text-words", "short-stem", "ovid", "ca*.ti."],
  ["text-words", "foreign-wildcard", "pubmed", "random$[tiab]"],
  ["text-words", "foreign-wildcard", "wos", "TS=(wom#n)"],
  ["text-words", "wildcard-in-phrase", "cochrane", '"leg ulcer*":ti'],
  ["text-words", "missing-plural", "ovid", "child.ti,ab."],
  ["text-words", "missing-spelling", "ovid", "p?ediatric*.ti. and anaemia.ti."],
  ["text-words", "repeated-term", "lumen", "gout OR diet OR Gout"],
  ["text-words", "subsumed-term", "lumen", "diet* OR title:dietary"],
  ["text-words", "unknown-field", "pubmed", "gout[taib]"],
  ["text-words", "implied-field", "ovid", "gout or podagra.ti."],
  ["text-words", "field-on-group", "pubmed", "(gout OR podagra)[tiab]"],
  ["spelling-syntax-lines", "unbalanced-bracket", "pubmed", "(gout[ti]"],
  ["spelling-syntax-lines", "curly-quotes", "pubmed", "“uric acid”[ti]"],
  ["spelling-syntax-lines", "unused-line", "ovid", "1. a.ti.\n2. b.ti.\n3. c.ti.\n4. and/1,3"],
  ["spelling-syntax-lines", "misspelt-word", "lumen", "excercise"],
  ["spelling-syntax-lines", "mixed-alphabets", "lumen", "g\u043eut"],
  ["spelling-syntax-lines", "pasted-text", "ovid", "gout.ti. (12)"],
  ["limits", "bad-date", "wos", "TS=gout AND PY=202"],
  ["limits", "future-date", "lumen", "gout year:2915.."],
  ["limits", "limit-on-one-branch", "pubmed", "(gout[ti] AND 2020[dp]) OR podagra[ti]"],
  ["limits", "animals-without-humans", "ovid", "gout.ti. not exp Animals/"],
  ["limits", "unknown-type", "ovid", "randomised controlled trial.pt."],
])("%s: %s in %s %j", (element, code, syntax, text) => {
  const found = lint(text, { syntax }).findings.map((each) => `${each.element} ${each.code} ${each.line > 0}`);
  expect(new Set(found)).toEqual(new Set([`${element} ${code} true`]));
});

test("lines that cite each other many times over are checked once each", () => {
  const doubling = Array.from({ length: 14 }, (_, index) => `#${index + 1} AND #${index + 1}`);
  const citing = Array.from({ length: 1000 }, (_, index) => `(#15 OR x${index}) NOT #15`);
  const { findings } = lint(["title:(gout OR urate) AND year:2020", ...doubling, ...citing].join("\n"));
  expect(findings.filter(({ code }) => code === "limit-on-one-branch")).toHaveLength(1);
});

test("lines that nothing combines are flagged", () => {
  expect(lint("gout\ndiet").findings.map(({ code }) => code)).toEqual(["unused-line", "no-final-line"]);
});

test.each([
  `1. exp Gout/dt [Drug Therapy]
2. (gout* or podagra or (uric adj3 (acid* or crystal*))).ti,ab,kf.
3. 1 or 2
4. exp Child/ or (child* or p?ediatric* or tumo?r*).ti,ab,kf.
5. (randomized controlled trial or controlled clinical trial).pt. or randomized.ab. or drug therapy.fs. or trial.ab.
6. exp animals/ not humans.sh.
7. (3 and 4 and 5) not 6
8. limit 7 to yr="2010 - 2020"`,
  '("Gout"[mh] OR gout*[tiab]) AND ("Diet"[mh] OR diet*[tiab] OR "hearing aid*"[tiab]) NOT (animals[mh] NOT humans[mh])',
  "TS=(ice NEAR/25 melt*) AND PY=(1990-2020)",
  "TITLE-ABS-KEY(tumour OR child) AND PUBYEAR > 2015",
])("a good strategy draws no finding: %j", (text) => expect(lint(text).findings).toEqual([]));

test("fixes mend what is certain and leave the rest", () => {
  expect(applyFixes("#1 “uric acid”[ti] or Back Pain[mh] (120)\r\n#2 a[ti] OR b[ti] AND #1", "pubmed")).toEqual({
    text: '#1 "uric acid"[ti] OR "Back Pain"[mh]\r\n#2 a[ti] OR b[ti] AND #1',
    count: 5,
  });
});
