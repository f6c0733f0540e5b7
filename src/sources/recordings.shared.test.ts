import { describe, expect, onTestFinished, test } from "vitest";
import { recordingsOf } from "../../test/support/recordings.ts";
import { serve } from "../../test/support/stand-ins/server.ts";
import { collect, NO_WAITING } from "../../test/support/stand-ins/start.ts";
import { inEnglish } from "../base/phrase.ts";
import { parseQuery } from "../query/read.ts";
import { recordSchema } from "../works/record.ts";
import { readWorks } from "./crossref/replies.ts";
import { openRemoteSources } from "./registry.ts";

const QUERY = parseQuery("all:gout");
const like = (pattern) => expect.stringMatching(pattern);
const having = (...items) => expect.arrayContaining(items);

/** The real source, over HTTP, with a server that gives these replies in turn and then repeats the last. */
async function replaying(id, ...replies) {
  const server = await serve({ id, answer: () => (replies.length > 1 ? replies.shift() : replies[0]) });
  const sources = openRemoteSources({ home: undefined, settings: server.settings, tuning: NO_WAITING });
  onTestFinished(sources.close);
  onTestFinished(server.close);
  return sources.get(id);
}

const sampled = async (id, ...replies) => (await replaying(id, ...replies)).sample(QUERY, { size: 100 });
const counted = async (id, reply) => (await replaying(id, reply)).count(QUERY);
const failed = (id, reply) =>
  sampled(id, reply).then(
    () => "no failure",
    (error) => error,
  );
const firstPage = async (pages) => (await pages[Symbol.asyncIterator]().next()).value;
const wrapped = (reply, envelope) => ({ body: envelope(JSON.parse(reply.body)) });

/** Each case is a file, a way to read it, and what that gives, with `length` for the number of records and `first` for the first. */
function describeRecordings(folder, unused, cases) {
  describe(folder, () => {
    const recordings = recordingsOf(folder);
    test("every recording is read, or is of a route that Lumen does not call", () => {
      expect([...new Set([...cases.map(([file]) => file), ...unused])].sort()).toEqual([...recordings.keys()].sort());
    });
    test.each(cases)("%s", async (file, read, expected) => {
      const result = await read(recordings.get(file), (other) => recordings.get(other));
      const { records = [], message } = result;
      for (const record of records) expect(recordSchema.strict().parse(record).title ?? "").not.toMatch(/<\/|&amp;|\n/);
      expect(inEnglish({ ...result, message, length: records.length, first: records[0] })).toMatchObject(expected);
    });
  });
}

const esearch = (reply) => counted("pubmed", reply);
function efetch(reply) {
  const idlist = [...reply.body.matchAll(/<(?:MedlineCitation|BookDocument)[^>]*>\s*<PMID[^>]*>(\d+)/g)].map(
    ([, id]) => id,
  );
  return sampled("pubmed", { body: { esearchresult: { count: String(idlist.length), idlist } } }, reply);
}

describeRecordings(
  "pubmed",
  ["elink-neighbor.xml", "error-esummary-no-id.xml"],
  [
    ["esearch-count.xml", esearch, { total: 6 }],
    [
      "esearch-page-1.xml",
      (reply, other) => sampled("pubmed", reply, other("efetch-batch.xml")),
      { total: 6, length: 3, first: { id: "19008416" } },
    ],
    [
      "esearch-page-2-last.xml",
      (reply, other) => sampled("pubmed", reply, other("efetch-batch.xml")),
      { length: 3, first: { id: "18487186" } },
    ],
    ["esearch-history.xml", esearch, { total: 34 }],
    ["esearch-phrase-not-found.xml", esearch, { total: 259, warnings: having(like(/dropped/)) }],
    ["esearch-empty.xml", esearch, { total: 0, warnings: [like(/abcXYZ/)] }],
    ["esearch-json.json", esearch, { total: 3, reading: like(/^"PTEN"\[Title/), warnings: [] }],
    [
      "esearch-json-term-dropped.json",
      async (reply) => (await replaying("pubmed", reply)).count(parseQuery('APC AND "p.E1317Q"')),
      { total: 40362, shortfall: like(/without p.E1317Q/) },
    ],
    ["error-rate-limit.json", (reply) => failed("pubmed", reply), { message: "PubMed is limiting requests." }],
    [
      "efetch-batch.xml",
      efetch,
      { length: 6, first: { doi: "10.1126/science.1165395", year: 2008, language: "english", mesh: having("Humans") } },
    ],
    [
      "efetch-book.xml",
      efetch,
      { first: { type: "book", doi: "10.17226/21775", date: "2015-09-01", title: like(/^Application of Modern/) } },
    ],
    [
      "efetch-book-chapter.xml",
      efetch,
      { first: { type: "chapter", venue: "GeneReviews®", authors: ["Goldstein, Amy", "Falk, Marni J"] } },
    ],
    ["efetch-collective-author.xml", efetch, { first: { authors: ["National Toxicology Program"] } }],
    ["efetch-structured-abstract.xml", efetch, { first: { abstract: like(/^BACKGROUND: .* METHODS: /) } }],
    [
      "efetch-markup-in-title.xml",
      efetch,
      { first: { title: like(/^Phoenix dactylifera mediated .* Cu2O particles/) } },
    ],
    ["efetch-no-abstract.xml", efetch, { first: { pages: "217-64", mesh: having("Literature/*history") } }],
    ["efetch-non-english.xml", efetch, { first: { title: like(/^Patients over 75/), language: "english; norwegian" } }],
    ["efetch-mathml.xml", efetch, { first: { abstract: like(/V\.O2max\s\) 67\.6/) } }],
  ],
);

const epmc = (reply) => sampled("europepmc", reply);
describeRecordings(
  "europepmc",
  ["search-xml.xml", "error-not-open-access.xml"],
  [
    [
      "search-core.json",
      epmc,
      {
        total: 5059039,
        length: 25,
        records: having(
          expect.objectContaining({
            doi: "10.1111/bjhp.12807",
            abstract: like(/^Objective: This study/),
            authors: having("Al-Abbadey, Miznah"),
            mesh: having("Humans"),
            access: "abstract-only",
          }),
          expect.objectContaining({ access: "open", fullTextUrl: like(/^https/) }),
        ),
      },
    ],
    ["search-lite.json", epmc, { length: 25, first: { id: "MED:39709209", title: like(/^Abscopal/) } }],
    ["search-idlist.json", epmc, { length: 25, first: { pmid: "39709209" } }],
    [
      "search-page-param-ignored.json",
      async (reply) => (await collect((await replaying("europepmc", reply)).retrieve(QUERY))).last,
      { shortfall: like(/5,059,039 hits but sent 5\./) },
    ],
    ["search-synonyms.json", epmc, { total: 5933343 }],
    ["search-empty.json", epmc, { total: 0, length: 0 }],
    [
      "search-last-page.json",
      async (reply) => firstPage((await replaying("europepmc", reply)).retrieve(QUERY)),
      { length: 6, cursor: null, shortfall: undefined },
    ],
    [
      "search-by-pmid.json",
      epmc,
      { reading: "EXT_ID:20516115 AND SRC:MED", first: { pmcid: "PMC3040717", year: 2010, citedByCount: 133 } },
    ],
    [
      "citations-2013.json",
      async (reply, other) =>
        firstPage(
          (await replaying("europepmc", reply, other("search-empty.json"))).citations([{ id: "MED:1" }], "forward"),
        ),
      { total: 23, length: 23, first: { pmid: "19749171", year: 2009 } },
    ],
  ],
);

const openalex = (reply) => sampled("openalex", reply);
const work = (reply) => openalex(wrapped(reply, (one) => ({ meta: { count: 1 }, results: [one] })));
const refused = (reply) => failed("openalex", reply);
describeRecordings(
  "openalex",
  [],
  [
    ["search-title.json", openalex, { total: 2, first: { id: "W4396723768", title: like(/^Augmenting/) } }],
    ["count-boolean.json", (reply) => counted("openalex", reply), { total: 422 }],
    [
      "cursor-page-1.json",
      async (reply) => firstPage((await replaying("openalex", reply)).retrieve(QUERY)),
      { length: 2, cursor: expect.any(String) },
    ],
    [
      "cursor-page-2-empty.json",
      async (reply, other) =>
        (await collect((await replaying("openalex", other("cursor-page-1.json"), reply)).retrieve(QUERY))).last,
      { total: 2, cursor: null, shortfall: undefined },
    ],
    [
      "facet-type.json",
      async (reply, other) =>
        (await replaying("openalex", other("search-title.json"), reply)).sample(QUERY, { size: 2, facets: true }),
      { facets: { venues: having({ name: "article", count: 130804 }) } },
    ],
    ["citing-works.json", openalex, { length: 6, first: { id: "W4311043552" } }],
    ["referenced-works.json", openalex, { length: 38, first: { title: like(/^Glove/), year: 2014 } }],
    [
      "doi-batch-49-of-50.json",
      async (reply) => ({
        found: await (await replaying("openalex", reply)).lookUp(
          ["10.1000/absent", "10.18235/0008810"].map((value) => ({ scheme: "doi", value })),
        ),
      }),
      { found: [null, { doi: "10.18235/0008810" }] },
    ],
    [
      "work-article.json",
      work,
      {
        first: {
          pmid: "17183658",
          venue: "PLoS ONE",
          pages: "e30",
          access: "open",
          mesh: having("Animals"),
          abstract: like(/^Triosephosphate isomerase \(TPI\) deficiency is/),
        },
      },
    ],
    [
      "work-acm-proceedings.json",
      work,
      { first: { doi: "10.1145/3448016.3452841", title: "Vector Quotient Filters" } },
    ],
    ["work-book.json", work, { first: { type: "book" } }],
    ["work-null-title.json", work, { first: { id: "W4234567890" } }],
    ["error-400-unknown-filter.json", refused, { failure: "query-refused", message: like(/DOESNTEXIST/) }],
    ["error-400-unknown-select.json", refused, { failure: "query-refused" }],
    ["error-401-bad-key.json", refused, { failure: "key-refused" }],
    ["error-404.html", refused, { message: "OpenAlex is unavailable: HTTP 404." }],
  ],
);

const arxiv = (reply) => sampled("arxiv", reply);
describeRecordings(
  "arxiv",
  [],
  [
    ["search-page-1.xml", arxiv, { total: 214881, length: 10, reading: "all:testing", first: { id: "2202.12139" } }],
    ["search-page-2.xml", arxiv, { length: 10, first: { id: "2403.16981" } }],
    ["search-100.xml", arxiv, { length: 100 }],
    [
      "id-single.xml",
      arxiv,
      { first: { date: "2016-05-26", authors: ["Caprice Stanley", "Tobias Windisch"], access: "open" } },
    ],
    ["id-old-style.xml", arxiv, { first: { arxivId: "astro-ph/0601001" } }],
    ["id-versioned.xml", arxiv, { first: { arxivId: "2104.12255" } }],
    [
      "id-list-one-missing.xml",
      async (reply) => ({
        found: await (await replaying("arxiv", reply)).lookUp(
          ["0808.05394", "1707.08567"].map((value) => ({ scheme: "arxiv", value })),
        ),
      }),
      { found: [null, { id: "1707.08567" }] },
    ],
    ["empty.xml", arxiv, { total: 0, length: 0 }],
    [
      "error-400-bad-id.xml",
      (reply) => failed("arxiv", reply),
      { failure: "query-refused", message: like(/incorrect id format/) },
    ],
    ["error-400-bad-id.xml", ({ body }) => failed("arxiv", { body }), { failure: "query-refused" }],
  ],
);

const ranked = async (reply) => (await replaying("semanticscholar", reply)).rank("gout", { size: 100 });
const bulk = async (reply) => firstPage((await replaying("semanticscholar", reply)).retrieve(QUERY));
const links = async (reply) =>
  firstPage((await replaying("semanticscholar", reply)).citations([{ id: "a" }], "backward"));
const lookedUp = async (reply, count) => ({
  found: await (await replaying("semanticscholar", reply)).lookUp(
    Array.from({ length: count }, (_, at) => ({ scheme: "pmid", value: String(at) })),
  ),
});
describeRecordings(
  "semantic-scholar",
  ["error-404-title-match.json"],
  [
    ["search-page-1.json", ranked, { total: null, length: 100, first: { title: like(/^Using DeepSpeed/) } }],
    ["search-page-2.json", ranked, { length: 100, first: { title: like(/^How to Run Turing/) } }],
    ["search-last-page.json", ranked, { length: 89 }],
    ["search-empty.json", ranked, { length: 0 }],
    ["bulk-page-1.json", bulk, { total: 2674, length: 1000 }],
    ["bulk-page-2.json", bulk, { length: 1000, first: { title: like(/^Monitoring Container/) } }],
    [
      "bulk-page-3-last.json",
      async (reply, other) =>
        collect(
          (await replaying("semanticscholar", other("bulk-page-1.json"), other("bulk-page-2.json"), reply)).retrieve(
            QUERY,
          ),
        ),
      { length: 2674, last: { shortfall: undefined } },
    ],
    [
      "batch-with-null.json",
      (reply) => lookedUp(reply, 4),
      { found: having(null, expect.objectContaining({ title: like(/^How Much Should We Trust/) })) },
    ],
    [
      "paper-by-doi.json",
      (reply) =>
        lookedUp(
          wrapped(reply, (one) => [one]),
          1,
        ),
      { found: [{ pmid: "40120586", pmcid: "PMC12008803", venue: "Cell Genomics", access: "open" }] },
    ],
    ["citations.json", links, { first: { title: like(/^Heterozygous BRCA1/) } }],
    ["references.json", links, { first: { id: "1640a8f64efa15c8fc94e5a8e9c96521e50b8211" } }],
    ["references-last-page.json", links, { length: 4, cursor: null, warnings: [like(/^13 references/)] }],
    [
      "error-400-fields.json",
      (reply) => failed("semanticscholar", reply),
      { failure: "query-refused", message: like(/unknown/) },
    ],
    ["error-404.json", (reply) => failed("semanticscholar", reply), { failure: "unavailable" }],
  ],
);

const trials = (reply) => sampled("clinicaltrials", reply);
const study = (reply) => trials(wrapped(reply, (one) => ({ totalCount: 1, studies: [one] })));
describeRecordings(
  "clinicaltrials",
  [],
  [
    [
      "search-page-1.json",
      trials,
      { total: 21, length: 5, first: { id: "NCT02710084", keywords: having("Oxytocin") } },
    ],
    [
      "search-page-2.json",
      async (reply, other) =>
        collect((await replaying("clinicaltrials", other("search-page-1.json"), reply)).retrieve(QUERY)),
      { length: 10, last: { total: 21, shortfall: like(/but sent 10/) } },
    ],
    ["search-count.json", (reply) => counted("clinicaltrials", reply), { total: 598101 }],
    ["study-selected-fields.json", study, { first: { id: "NCT02576665", title: like(/^A Study of Toca/) } }],
    [
      "study-with-references.json",
      study,
      { first: { date: "2018-08-14", authors: ["Sangath"], type: "trial-registration" } },
    ],
    ["study-with-results.json", study, { first: { id: "NCT00763412" } }],
    ["study-withdrawn.json", study, { first: { notes: having("Status: WITHDRAWN") } }],
    ["study-status-unknown.json", study, { first: { notes: having("Status: UNKNOWN") } }],
  ],
);

const crossref = async (reply) => (await replaying("crossref", reply)).rank("gout", { size: 20 });
const item = ({ body }) => ({
  records: readWorks(JSON.stringify({ message: { "total-results": 1, items: [JSON.parse(body).message] } })),
});
describeRecordings(
  "crossref",
  [],
  [
    ["search.json", crossref, { length: 2, first: { doi: "10.1093/obo/9780199830060-0238" } }],
    ["search-select.json", crossref, { length: 3, first: { title: "Communicating Ecology" } }],
    ["cursor-page-1.json", crossref, { length: 20, first: { type: "chapter" } }],
    [
      "cursor-page-2-with-acm.json",
      crossref,
      {
        first: {
          type: "conference-paper",
          title: like(/indeed!: using results/),
          venue: like(/Analytics & Know/),
          authors: having("Scheffel, Maren"),
        },
      },
    ],
    ["empty.json", crossref, { length: 0 }],
    ["facet-count-only.json", crossref, { total: null, length: 0 }],
    ["filter-prefix.json", crossref, { length: 20, first: { type: "article" } }],
    ["filter-books-or-articles.json", crossref, { length: 19 }],
    ["title-match-millions.json", crossref, { total: null, first: { doi: "10.1155/2022/8341966" } }],
    [
      "work-retracted.json",
      item,
      { first: { retracted: true, date: "2020-01", notes: ["Retraction: https://doi.org/10.1177/17588359231172420"] } },
    ],
    [
      "work-with-correction.json",
      item,
      { first: expect.not.objectContaining({ retracted: true }), records: [{ notes: [like(/^Correction/)] }] },
    ],
    ["work-sici-doi.json", item, { first: { doi: "10.1002/1096-9861(20010212)430:3<283::aid-cne1031>3.0.co;2-v" } }],
    ["work-alias-target.json", item, { first: { type: "preprint" } }],
    [
      "error-400-filter.json",
      (reply) => failed("crossref", reply),
      { failure: "query-refused", message: like(/no such filter/) },
    ],
    ["error-bad-cursor.json", (reply) => failed("crossref", reply), { failure: "unavailable" }],
    ["error-404.txt", (reply) => failed("crossref", reply), { failure: "unavailable" }],
  ],
);

describeRecordings(
  "gdelt",
  [],
  [
    ["timeline-raw-2017.json", (reply) => counted("gdelt", reply), { total: 359 }],
    [
      "error-200-maxrecords.txt",
      (reply) => failed("gdelt", reply),
      { failure: "query-refused", message: like(/maximum of 250/) },
    ],
  ],
);
