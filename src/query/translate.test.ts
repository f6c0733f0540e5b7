import { describe, expect, test } from "vitest";
import { adapt } from "./adapt.ts";
import { parseQuery } from "./read.ts";
import { translate } from "./translate.ts";
import { printQuery } from "./write.ts";

/** The text, and each diagnostic with an effect as "code effect: the clause". */
function translated(given, from, to, flatten) {
  const { text, diagnostics } = translate(given, { from, to, flatten });
  const losses = diagnostics
    .filter(({ effect }) => effect)
    .map(({ code, effect, span }) => `${code} ${effect}: ${given.slice(span.from, span.to)}`);
  return { text, losses, codes: diagnostics.map(({ code }) => code) };
}

test.each([
  ["pubmed", '"a b"[ti:~2]'],
  ["ovid", "(a adj3 b).ti."],
  ["embase", "(a NEAR/3 b):ti"],
  ["cochrane", "(a NEAR/3 b):ti"],
  ["wos", "TI=(a NEAR/2 b)"],
  ["scopus", "TITLE(a W/2 b)"],
  ["ebsco", "TI (a N2 b)"],
  ["proquest", "ti(a NEAR/2 b)"],
  ["ieee", '"Document Title":a NEAR/3 "Document Title":b'],
  ["acm", 'Title:("a b"~2)'],
])("at most two words between is, in %s, %s", (to, expected) => {
  expect(translated("title:(a NEAR/2 b)", "lumen", to).text).toBe(expected);
});

test.each([
  ["a journal stays a journal", '"BMJ"[ta] AND gout[ti]', "pubmed", "scopus", "SRCTITLE(BMJ) AND TITLE(gout)"],
  ["PubMed's distance gains one in Ovid", '"hip pain"[tiab:~0]', "pubmed", "ovid", "(hip adj1 pain).ti,ab,kf."],
  [
    "LIMIT-TO becomes a clause",
    'TITLE(gout) AND LIMIT-TO(PUBYEAR, 2019) AND LIMIT-TO(LANGUAGE, "French")',
    "scopus",
    "wos",
    'TI=(gout) AND PY=(2019-2019) AND LA=("french")',
  ],
  ["precedence is written out", "TI=(a OR b AND c)", "wos", "pubmed", "a[ti] OR (b[ti] AND c[ti])"],
  ["a heading is quoted whole", "Made-Up Joint Disease[majr]", "pubmed", "pubmed", '"Made-Up Joint Disease"[majr]'],
  [
    "lists and ranges of lines",
    "a.ti.\nb.ti.\nc.ti.\nd.ti.\nand/1,3-4",
    "ovid",
    "wos",
    "#1 TI=(a)\n#2 TI=(b)\n#3 TI=(c)\n#4 TI=(d)\n#5 #1 AND #3 AND #4",
  ],
  [
    "a number under a tag is a word",
    "a.ti.\n(stage adj (1 or 2)).ti. and 1",
    "ovid",
    "pubmed",
    '#1 a[ti]\n#2 ("stage 1"[ti] OR "stage 2"[ti]) AND #1',
  ],
  [
    "Cochrane takes no wildcard in quotes",
    '"leg ulcer* care"[ti]',
    "pubmed",
    "cochrane",
    "((leg NEXT ulcer*) NEXT care):ti",
  ],
  ["? and # swap between Ovid and EBSCO", "(wom#n or colo?r).ti.", "ovid", "ebsco", "TI (wom?n OR colo#r)"],
  ["each field gets the whole group", "(a or b).ti,ab.", "ovid", "ebsco", "TI (a OR b) OR AB (a OR b)"],
  [
    "Ovid gets a limit line",
    "gout[ti] AND 2015:2020[dp]",
    "pubmed",
    "ovid",
    '1. gout.ti.\n2. limit 1 to yr="2015 - 2020"',
  ],
  [
    "elsewhere in a line, Ovid gets years as words",
    "title:a OR year:2009..2020",
    "lumen",
    "ovid",
    'a.ti. or ("2009" or 201* or "2020").yr.',
  ],
  ["an operator as a word is quoted", 'title:("not" OR "adj" OR "2")', "lumen", "ovid", '("not" or "adj" or "2").ti.'],
  ["a hyphenated stem is long enough", 'title:"COVID-19*"', "lumen", "wos", 'TI=("COVID-19*")'],
  ["the animal filter keeps people", "exp animals/ not humans/", "ovid", "embase", "'animal'/exp NOT 'human'/de"],
  ["an excluded word gets no other forms", "title:(a NOT rat)", "lumen", "wos", 'TI=(a NOT "rat")'],
])("%s", (_, given, from, to, expected) => expect(translated(given, from, to).text).toBe(expected));

test.each([
  ["wos", 'TS=(ice NEAR/30 "melt") AND PY=(1990-2020)'],
  ["cochrane", "(a NEAR/3 b):ti,ab,kw"],
  ["ebsco", 'DE "Pain" OR (MH "Gout+")'],
  ["ovid", '1. gout.mp.\n2. limit 1 to (english language and "all child (0 to 18 years)")'],
  ["scopus", 'TITLE(gout) AND LIMIT-TO(SUBJAREA, "MEDI")'],
])("%s to itself is unchanged, with no loss: %j", (syntax, text) => {
  expect(translated(text, syntax, syntax)).toMatchObject({ text, losses: [] });
});

describe("losses", () => {
  test("a clause widens, and under NOT narrows, so that the search only grows", () => {
    expect(translated("(knee* adj2 pain).ti. not (back* adj2 pain).ti.", "ovid", "pubmed")).toMatchObject({
      text: '(knee*[ti] AND pain[ti]) NOT "back* pain"[ti]',
      losses: expect.arrayContaining([
        "proximity-widened broader: (knee* adj2 pain).ti.",
        "proximity-narrowed broader: (back* adj2 pain).ti.",
      ]),
    });
  });

  test("a line that is both included and excluded is written once for each", () => {
    const { text } = translated("1. title:(knee* NEAR/1 pain)\n2. title:hip NOT #1\n3. #1 OR #2", "lumen", "pubmed");
    expect(text).toBe('#1 knee*[ti] AND pain[ti]\n#2 "knee* pain"[ti]\n#3 hip[ti] NOT #2\n#4 #1 OR #3');
  });

  test("what reading loses under NOT has the opposite effect", () => {
    expect(translated("a.ti.\nb.mp.\n1 not 2", "ovid", "lumen").losses).toEqual(["extra-fields broader: b.mp."]);
  });

  test("a stem too short is spelt out, and said to be narrower", () => {
    expect(translated("title:p$ediatric*", "lumen", "pubmed")).toMatchObject({
      text: "pediatric*[ti] OR paediatric*[ti]",
      losses: ["wildcard-spelt-out narrower: title:p$ediatric*"],
    });
  });

  test("a heading is flagged in another vocabulary, and in its own is said to be unchecked", () => {
    expect(translated("Gout[mh]", "pubmed", "embase").losses).toEqual(["heading-vocabulary narrower: Gout[mh]"]);
    expect(translated("Gout[mh]", "pubmed", "ovid").codes).toEqual(["headings-unchecked"]);
  });

  test("a limit to humans never becomes a required word", () => {
    const { text, codes } = translated('1. "gout".ti.\n2. limit 1 to humans', "ovid", "wos");
    expect(text).toBe("TI=(gout)");
    expect(codes).toEqual(expect.arrayContaining(["heading-dropped", "lines-renumbered"]));
  });

  test("one line reports the lines and limits that it cannot hold", () => {
    expect(translated("a.ti.\nb.ti.\nlimit 1 to full text", "ovid", "ovid", true)).toMatchObject({
      text: "a.ti.",
      losses: ["line-left-out dropped: b.ti.", "limit-dropped dropped: full text"],
    });
  });

  test("a translation that would grow without bound is refused", () => {
    const lines = ["a??", ...Array.from({ length: 14 }, (_, index) => `#${index + 1} AND #${index + 1}`)];
    expect(translated(lines.join("\n"), "lumen", "pubmed", true)).toMatchObject({
      text: null,
      codes: ["strategy-too-large"],
    });
  });

  test("nothing searchable is an error, not an empty query", () => {
    expect(translated("site:example.org", "lumen", "pubmed")).toMatchObject({
      text: null,
      codes: ["limit-dropped", "nothing-searchable"],
    });
  });
});

test("the syntax that was detected is named", () => {
  expect(translate("gout[tiab]", { to: "ovid" })).toMatchObject({
    from: "pubmed",
    diagnostics: [{ message: "Read as PubMed syntax." }],
  });
  expect(() => translate("gout", { to: "medline" })).toThrow("no syntax");
});

test.each([
  ['"heart attack" NOT rat', "title,abstract:(heart AND attack)"],
  ["author:smith AND gout AND year:2020-03..", "title,abstract:gout AND year:2020.."],
  ['mesh:"Anemia, Sickle" AND (a NEAR/1 b)', "title,abstract:(Anemia AND Sickle AND a AND b)"],
])("for an API with few abilities, %s becomes %s", (given, expected) => {
  const abilities = {
    name: "Plain",
    fields: [["title", "abstract"]],
    phrases: false,
    not: false,
    dates: { published: "year" },
  };
  expect(printQuery(adapt(parseQuery(given), abilities).query)).toBe(expected);
});
