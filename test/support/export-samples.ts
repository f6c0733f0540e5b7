import { parseRecords } from "../../src/works/formats/read.ts";
import { writeRecords } from "../../src/works/formats/write.ts";

/** Reads text as a file, given whole or in chunks. */
export async function parse(text) {
  const all = { records: [], problems: [] };
  for await (const { records, problems } of parseRecords(typeof text === "string" ? [text] : text, "sample")) {
    all.records.push(...records);
    all.problems.push(...problems);
  }
  return all;
}

export async function write(records, format) {
  let text = "";
  for await (const chunk of writeRecords(records, format)) text += chunk;
  return text;
}

/** What every sample below says of its first record. Each has a second, titled "Second study". */
export const FIRST = {
  title: "Nudges for ER-positive patients: a trial",
  abstract: "We tried it. ER visits fell by 5%.",
  authors: ["Müller, Anna", "van Dijk, Jan"],
  year: 2020,
  venue: "Trials & Errors",
  volume: "12",
  issue: "3",
  pages: "101-110",
  doi: "10.1000/abc-def.12",
};

/** Invented records in each format that is read. */
export const SAMPLES = {
  ris: `TY  - JOUR
AU  - Müller, Anna
AU  - van Dijk, Jan
TI  - Nudges for
ER-positive patients: a trial
T2  - Trials & Errors
AB  - We tried it.
ER
visits fell by 5%.
DA  - SEP 22
PY  - 2020
VL  - 12
IS  - 3
SP  - 101
EP  - 110
DO  - https://dx.doi.org/10.1000/ABC-def.12
ER  - 

Link to the full text: https://example.org/1

2.
TY  - JOUR
T1  - Second study
ER  - 
`,
  medline: `PMID- 101
VI  - 12
IP  - 3
DP  - 2020 Sep 22
TI  - Nudges for
      ER-positive patients: a trial
PG  - 101-110
LID - S1 [pii]
LID - 10.1000/abc-def.12 [doi]
AB  - We tried it.
      ER visits fell by 5%.
FAU - Müller, Anna
AU  - Müller A
FAU - van Dijk, Jan
AU  - van Dijk J
JT  - Trials & Errors
MH  - Gout/*drug
      therapy

PMID- 102
TI  - Second study
`,
  wos: `FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Muller, A
   van Dijk, J
AF Müller, Anna
   van Dijk, Jan
TI Nudges for
   ER-positive patients: a trial
SO Trials & Errors
AB We tried it.
   ER visits fell by 5%.
PD SEP 22
PY 2020
VL 12
IS 3
BP 101
EP 110
DI 10.1000/abc-def.12
UT WOS:1
ER

PT J
TI Second study
ER

EF`,
  wosTab: `PT\tAF\tTI\tSO\tAB\tPY\tVL\tIS\tBP\tEP\tDI\tID\tUT
J\tMüller, Anna; van Dijk, Jan\tNudges for ER-positive patients: a trial\tTrials & Errors\tWe tried it. ER visits fell by 5%.\t2020\t12\t3\t101\t110\t10.1000/abc-def.12\t"CARE\tWOS:1\t
J\t\tSecond study\t\t\t\t\t\t\t\t\t\tWOS:2\t
`,
  enw: `%0 Journal Article
%A Müller, Anna
%A van Dijk, Jan
%T Nudges for ER-positive patients: a trial
%J Trials & Errors
%X We tried it.

ER visits fell by 5%.
%D 2020
%V 12
%N 3
%P 101-110
%R 10.1000/abc-def.12

%T Second study
%D 2021
`,
  bibtex: String.raw`Exported today
@string{te = "Trials \& Errors"}
@Article{müller2020,
  author = {M{\"u}ller, Anna and van Dijk, Jan},
  title = {{Nudges for {ER}-positive
     patients: a trial}},
  abstract = "We tried it. ER visits fell by 5%.",
  journal = te, year = 2020, month = sep,
  % a remark
  volume = {12}, number = {3}, pages = {101--110},
  doi = {10.1000/abc-def.12},
}
% @article{left-out, title = {Left out}}
@misc{b, title = "Second" # " study"}
`,
  csv: `Title,Authors,Abstract,Year,Journal,Volume,Issue,Pages,DOI
Nudges for ER-positive patients: a trial,"Müller, Anna; van Dijk, Jan",We tried it. ER visits fell by 5%.,2020,Trials & Errors,12,3,101-110,10.1000/abc-def.12
Second study,,,,,,,,
`,
  csl: `[
  {
    "type": "article-journal", "title": "Nudges for ER-positive patients: a trial",
    "abstract": "We tried it. ER visits fell by 5%.", "note": "{ \\" [",
    "author": [{ "family": "Müller", "given": "Anna" }, { "family": "Dijk", "given": "Jan", "non-dropping-particle": "van" }],
    "issued": { "date-parts": [["2020", 9]] }, "container-title": "Trials & Errors",
    "volume": 12, "issue": "3", "page": "101–110", "DOI": "10.1000/abc-def.12"
  },
  { "title": "Second study" }
]`,
  jsonl: `${JSON.stringify({ ...FIRST, year: "2020", pmid: null, other: 1 })}\n\n{"title":"Second study"}\n`,
  endnoteXml: `<?xml version="1.0"?><xml><records>
<record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author>Müller, Anna</author><author><style>van Dijk, Jan</style></author></authors></contributors>
<titles><title><style>Nudges for </style><style face="italic">ER</style><style>-positive patients: a trial</style></title>
<secondary-title>Trials &amp; Errors</secondary-title></titles><pages>101-110</pages><volume>12</volume><number>3</number>
<dates><year>2020</year></dates><abstract>We tried it. ER visits fell by 5%.</abstract>
<electronic-resource-num>10.1000/abc-def.12</electronic-resource-num></record>
<record><titles><title>Second study</title></titles></record>
</records></xml>`,
  pubmedXml: `<?xml version="1.0"?><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>101</PMID><Article>
<Journal><JournalIssue><Volume>12</Volume><Issue>3</Issue><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Trials &amp; Errors</Title></Journal>
<ArticleTitle>Nudges for <i>ER</i>-positive patients: a trial</ArticleTitle><Pagination><MedlinePgn>101-110</MedlinePgn></Pagination>
<ELocationID EIdType="doi">10.1000/abc-def.12</ELocationID><Abstract><AbstractText>We tried it. ER visits fell by 5%.</AbstractText></Abstract>
<AuthorList><Author><LastName>Müller</LastName><ForeName>Anna</ForeName></Author><Author><LastName>van Dijk</LastName><ForeName>Jan</ForeName></Author></AuthorList>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>102</PMID><Article><ArticleTitle>Second study</ArticleTitle></Article></MedlineCitation></PubmedArticle>
</PubmedArticleSet>`,
};
