import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FIRST, parse, SAMPLES } from "../../../test/support/export-samples.ts";
import { LumenError } from "../../base/errors.ts";
import { recordSchema } from "../record.ts";
import { HEAD_CHARACTERS } from "./detect.ts";

const titles = ({ records }) => records.map(({ title }) => title);
const located = ({ problems }) => problems.map(({ line, code }) => `${line} ${code}`);
const first = async (text) => (await parse(text)).records[0];
const ris = (...lines) => `TY  - JOUR\nTI  - A\n${lines.join("\n")}\nER  - \n`;

describe.each(Object.entries(SAMPLES))("%s", (_name, sample) => {
  test("gives every field", async () => {
    expect(await parse(sample)).toMatchObject({ records: [FIRST, { title: "Second study" }], problems: [] });
  });

  test("reads the same with any line ends, and after blank lines", async () => {
    const { records } = await parse(sample);
    for (const end of ["\r\n", "\r"]) expect((await parse(sample.replaceAll("\n", end))).records).toEqual(records);
    expect((await parse(`\n\n${sample}\n\n`)).records).toEqual(records);
  });

  test("reads files that were joined, and keeps identical records apart", async () => {
    const { records, problems } = await parse(`${sample}\n\ufeff${sample}`);
    expect(problems).toEqual([]);
    expect(titles({ records })).toEqual([FIRST.title, "Second study", FIRST.title, "Second study"]);
    expect(new Set(records.map(({ id }) => id)).size).toBe(4);
  });

  test("does not depend on where the chunks end", async () => {
    const start = `${sample}\n${" ".repeat(HEAD_CHARACTERS)}\n`;
    const rest = sample.replaceAll("\n", "\r\n");
    const whole = await parse(start + rest);
    expect(whole.records).toHaveLength(4);
    for (const size of [1, 7, 100]) {
      expect(await parse([start, ...rest.match(new RegExp(`[^]{1,${size}}`, "g"))])).toEqual(whole);
    }
  });

  test("when damaged at random, gives sound records and located problems, or a clear error", async () => {
    const junk = fc.oneof(fc.string({ unit: "binary", maxLength: 4 }), fc.constantFrom(...'\n"{}[]<>&@\\,;\t%$#'));
    const edit = fc.tuple(fc.nat(sample.length), fc.nat(40), junk);
    await fc.assert(
      fc.property(fc.array(edit, { maxLength: 6 }), async (edits) => {
        const text = edits.reduce((old, [at, cut, put]) => old.slice(0, at) + put + old.slice(at + cut), sample);
        const result = await parse(text).catch((error) => error);
        if (result instanceof Error) return void expect(result).toBeInstanceOf(LumenError);
        for (const record of result.records) recordSchema.strict().parse(record);
        for (const { line } of result.problems) expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 150) },
    );
  });
});

describe("RIS", () => {
  test.each([
    [
      "Ovid MEDLINE",
      ["ID  - 3043944", "N2  - Text", "L2  - http://x.org/ovidweb.cgi?T=JS&D=med9"],
      { id: "3043944", pmid: "3043944", abstract: "Text" },
    ],
    [
      "Embase",
      ["U2  - L20", "C5  - 38", "UR  - https://www.embase.com/r", "M3  - Conference Abstract"],
      { id: "L20", pmid: "38", type: "conference-abstract" },
    ],
    [
      "Scopus",
      ["C2  - 38", "DB  - Scopus", "C7  - e5", "SN  - 20411723 (ISSN)", "N1  - Cited By: 2; x"],
      { pmid: "38", pages: "e5", issn: "2041-1723", citedByCount: 2 },
    ],
    ["Cochrane", ["AN  -  CN-1", "C3  -  PUBMED 21,EMBASE 5"], { id: "CN-1", pmid: "21" }],
    [
      "EBSCO",
      ["AB  - Text", "AB  - Copyright of X is the property of Y.", "L3  - 10.1000/x", "Y1  - 2024/04/03/"],
      { abstract: "Text", doi: "10.1000/x", date: "2024-04-03" },
    ],
    [
      "EndNote",
      ["KW  - one", "two", "KW  - wrapped", "   word", "LA  - eng"],
      { keywords: ["one", "two", "wrapped word"], language: "english" },
    ],
  ])("%s's dialect", async (_vendor, lines, expected) => {
    expect(await first(ris(...lines))).toMatchObject(expected);
  });

  test("an Embase number from Ovid is no PMID, and a row number is no id", async () => {
    expect(
      (await first(ris("ID  - 6200123", "DB  - Embase", "L2  - http://x.org/ovidweb.cgi?T=JS&D=emed"))).pmid,
    ).toBeUndefined();
    expect((await first(ris("ID  - 7"))).id).toBe((await first(ris("ID  - 8"))).id);
  });

  test.each(["ER - positive", "ER  - positive", "ER -", "TY  - is a gene", "TI - x"])(
    "a wrapped line %j ends nothing",
    async (line) => {
      const { records } = await parse(ris("AB  - Before", line, "after"));
      expect(records).toMatchObject([{ title: "A", abstract: `Before ${line.replace("  ", " ")} after` }]);
    },
  );

  test("tags whose hyphens a word processor has made dashes are read", async () => {
    for (const sample of [SAMPLES.ris, SAMPLES.medline])
      expect(await first(sample.replaceAll("- ", "– "))).toMatchObject(FIRST);
  });

  test("tags that have lost a space, and files joined on one line, are read", async () => {
    expect(await first("TY - JOUR\nTI - A\nPY - 2020\nER -")).toMatchObject({ title: "A", year: 2020 });
    expect(titles(await parse(`${ris().trimEnd()} ${ris()}`))).toEqual(["A", "A"]);
  });
});

describe("BibTeX", () => {
  test.each([
    [String.raw`Gau{\ss} \v{S}t\'{\i}pek \c c`, "Gauß Štípek ç"],
    [String.raw`\textit{In vivo} {\bf bold} TNF-$\alpha$ 5 $\mu$g CO$_2$`, "In vivo bold TNF-α 5 μg CO2"],
    ["From $5 to $10 for ~50% of a_b", "From $5 to $10 for ~50% of a_b"],
    [String.raw`Q\&amp;A &lt; R\&D`, "Q&A < R&D"],
    ["``Quoted'' 1--2", "“Quoted” 1–2"],
  ])("%s", async (latex, text) => {
    expect((await first(`@article{a, title = {${latex}}}`)).title).toBe(text);
  });

  test("quotation marks that EBSCO leaves unescaped stay in the text", async () => {
    const record = await first(`@article{a,\n title = "Goal 3, "Health", and more",\n number = "null",\n}`);
    expect(record).toEqual({ id: record.id, type: "article", title: 'Goal 3, "Health", and more' });
  });

  test("a group's name is not cut at its 'and'", async () => {
    const record = await first("@book{a, title={T}, author={{Food and Drug Agency} AND Lee, A. and others}}");
    expect(record.authors).toEqual(["Food and Drug Agency", "Lee, A."]);
  });
});

describe("a spreadsheet", () => {
  const clean = 'Title,Authors,Year,PMID\n"One, two","Lee, A.; Ng, B.",2020,1234567\n';
  test.each([
    ["semicolons", 'Title;Authors;Year;PMID\nOne, two;"Lee, A.; Ng, B.";2020;1234567\n'],
    ["no-break spaces and wide digits", clean.replace("One, ", "One,\u00a0").replace("2020", "２０２０")],
    ["exponents that lost no digit", clean.replace("1234567", "1.234567E+06")],
    ["tabs", "Title\tAuthors\tYear\tPMID\nOne, two\tLee, A.; Ng, B.\t2020\t1234567"],
    ["rows above the header", `sep=,\nTitle,My review\n,,,\n${clean}`],
    [
      "empty rows and columns",
      ',Title,Authors,Year,PMID,\n,,,,,\n,"One, two","Lee, A.; Ng, B.",2020,1234567,\n\n,,,,,\n',
    ],
    [
      "other headings",
      ' ARTICLE TITLE ,author(s),Publication_Year,PubMed ID\n"One, two","Lee, A. and Ng, B.",2020,1234567\n',
    ],
    ["dressed numbers", 'Title,Authors,Year,PMID,DOI\n"One, two","Lee, A., & Ng, B.",2020.0,"1,234,567",N/A\n'],
    ["spaces after the commas", 'Title, Authors, Year, PMID\n"One, two", "Lee, A.; Ng, B.", 2020, 1234567\n'],
  ])("with %s reads as a clean one", async (_name, text) => {
    expect(await parse(text)).toEqual(await parse(clean));
  });

  test.each([
    ["2024-04-03", "2024-04-03"],
    ["3 April 2024", "2024-04-03"],
    ["Apr 3 2024", "2024-04-03"],
    ["23.04.2024", "2024-04-23"],
    ["4/23/2024", "2024-04-23"],
    ["20240403", "2024-04-03"],
    ["4/3/2024", undefined],
  ])("the date %s", async (written, date) => {
    const record = await first(`Title,Date\nA,${written}\n`);
    expect([record.year, record.date]).toEqual([2024, date]);
  });

  test.each([
    ["Griffin DK, Larkin DM.", ["Griffin, DK", "Larkin, DM"]],
    ["Yang Z., Dos Santos H.B.", ["Yang, Z.", "Dos Santos, H.B."]],
    ["Curry Rogers, Kristina", ["Curry Rogers, Kristina"]],
    ["Ann Lee, Bo Ng, Cy Ito and Di Ray", ["Ann Lee", "Bo Ng", "Cy Ito", "Di Ray"]],
  ])("the authors %s", async (written, authors) => {
    expect((await first(`Title,Authors\nA,"${written}"\n`)).authors).toEqual(authors);
  });

  test("a total or a remark under the rows is no record", async () => {
    const result = await parse("Year,Title\n2020,A\n1,Total\nSaved on Monday\n");
    expect([titles(result), located(result)]).toEqual([["A"], ["3 row-not-a-record", "4 row-not-a-record"]]);
  });

  test("a stray quotation mark swallows no row", async () => {
    const result = await parse('Title,Year\n"Nudge" theory,2020\n"Open,2021\n"Two\nlines",2022\nLast,2023\n');
    expect(titles(result)).toEqual(['"Nudge" theory', '"Open', "Two lines", "Last"]);
  });

  test("values that a spreadsheet has spoilt are named, not guessed", async () => {
    const result = await parse("Title,Pages,PMID,Year\nA,01-Dec,3.09E+07,45385\n");
    expect(result.records).toEqual([{ id: expect.any(String), title: "A" }]);
    expect(located(result)).toEqual(["2 cell-made-a-date", "2 pmid-unreadable", "2 year-unreadable"]);
  });
});

test.each([
  [`${ris()}TY  - JOUR\nER  - \n${ris()}`, "5 record-empty"],
  ["@misc{a, title={A}}\n\n@misc{b, title={B {}\n@misc{c, title={A}}", "3 bibtex-invalid"],
  ['{"title":"A"}\n{"title":\n{"title":"A"}', "2 json-invalid"],
  ['[{"title":"A"},\n{"title":"B\n},\n{"title":"A"}]', "2 json-invalid"],
  ["Title,Year\nA,2020\nB, with a comma,2020\nA,2020", "3 row-too-long"],
  [
    ["A", "B & C", "A"].reduce(
      (xml, title) => `${xml}\n<record><titles><title>${title}</title></titles></record>`,
      "<xml><records>",
    ),
    "3 xml-invalid",
  ],
])("a bad record is reported with its line while the rest load: %j", async (text, problem) => {
  const result = await parse(text);
  expect([titles(result), located(result)]).toEqual([["A", "A"], [problem]]);
});

test("a record that was cut short is kept, with a warning", async () => {
  const result = await parse(`${ris()}TY  - JOUR\nTI  - B\nAB  - Half`);
  expect([titles(result), located(result)]).toEqual([["A", "B"], ["5 record-unfinished"]]);
});

test.each(
  [
    ["", /is empty/],
    ["Dear colleague,\nhere it is.", /no row names a Title/],
    ["<!DOCTYPE html><html>Sign in</html>", /web page/],
    ["TITLE,A study\nAUTHOR NAMES,Lee A.\nABSTRACT,Text\n", /run down the rows/],
    ['{"title":', /none of its records is whole/],
    [`{"title":"A"}\n${"x\n".repeat(10_001)}`, /more than 10,000 unreadable/],
    [`{"title":"${"x".repeat(16_000_000)}`, /line 1 is longer than the limit/],
    [`@string{a="xxxx"}\n${"@string{a=a#a}\n".repeat(40)}`, /longer than the limit/],
  ].map(([text, message]) => ({ text, message })),
)("a file is refused: $message", async ({ text, message }) => {
  await expect(parse(text)).rejects.toThrow(message);
});

test.each([
  ["JSON Lines", (abstract) => JSON.stringify({ title: "<i>A</i>", abstract })],
  ["CSL-JSON", (abstract) => JSON.stringify([{ type: "article-journal", title: "<i>A</i>", abstract }])],
  ["RIS", (abstract) => `TY  - JOUR\nTI  - <i>A</i>\nAB  - ${abstract}\nER  - `],
  ["MEDLINE", (abstract) => `PMID- 1\nTI  - <i>A</i>\nAB  - ${abstract}`],
  ["BibTeX", (abstract) => `@article{a, title = {<i>A</i>}, abstract = {${abstract}}}`],
  ["CSV", (abstract) => `Title,Abstract\n<i>A</i>,${abstract}`],
])("in %s an abstract stays as given, so that a quotation can be found in the file", async (_name, fileWith) => {
  const abstract = "CO<sub>2</sub> fell (p<0.05).<br> Age >65.";
  expect(await first(fileWith(abstract))).toMatchObject({ title: "<i>A</i>", abstract });
});

test("an exponent in XML does not run into its number", async () => {
  const title = "10<sup>6</sup> cells, 10<sup>-3</sup> M and Ca<sup>2+</sup> on the 2<sup>nd</sup> day";
  const article = `<MedlineCitation><PMID>1</PMID><Article><ArticleTitle>${title}</ArticleTitle></Article></MedlineCitation>`;
  const record = await first(`<PubmedArticleSet><PubmedArticle>${article}</PubmedArticle></PubmedArticleSet>`);
  expect(record.title).toBe("10^6 cells, 10^-3 M and Ca2+ on the 2nd day");
});

test.each([
  ["2021/03/04", "2021-03-04"],
  ["2021-3-4", "2021-03-04"],
  ["4 March 2021", "2021-03-04"],
  ["25.03.2021", "2021-03-25"],
  ["4/3/2021", undefined],
])("the date %s is the same in JSON as in a spreadsheet", async (written, date) => {
  const json = JSON.stringify({ title: "A", date: written });
  for (const file of [json, `[${json}]`, `Title,Date\nA,${written}`]) {
    const record = await first(file);
    expect([record.year, record.date]).toEqual([2021, date]);
  }
});

test("an XML entity that a file declares is never expanded", async () => {
  const record = (title) => `<record><titles><title>${title}</title></titles></record>`;
  const result = await parse(
    `<!DOCTYPE xml [<!ENTITY e "x">]><xml><records>${record("&e;")}${record("A")}</records></xml>`,
  );
  expect([titles(result), located(result)]).toEqual([["A"], ["1 xml-invalid"]]);
});
