import { z } from "zod";
import { type Prose, say } from "../../base/phrase.ts";
import { listed } from "../../base/wording.ts";
import { PUBMED_RECORD_ELEMENTS, pubmedRecord } from "../../works/formats/pubmed-xml.ts";
import { elementsAt, textAt, textOf } from "../../works/formats/xml-paths.ts";
import type { SourceRecord } from "../../works/record.ts";
import { dateOfDay, type Slice } from "../date-slices.ts";
import type { Call } from "../http/client.ts";
import { Fault } from "../http/failures.ts";
import { maybe, maybeList, maybeText, parseJson, readJson, readXml, textIn } from "../http/replies.ts";

/** Only this many ids of one search can be had. */
export const ID_CAP = 9999;

const searchSchema = z.lazy(() => {
  const texts = maybeList(z.string());
  const result = z.object({
    count: z.string().regex(/^\d+$/).transform(Number),
    idlist: z.array(z.string()).default([]),
    querytranslation: maybeText,
    errorlist: maybe({ phrasesnotfound: texts, fieldsnotfound: texts }),
    warninglist: maybe({ phrasesignored: texts, quotedphrasesnotfound: texts, outputmessages: texts }),
  });
  return z.object({ esearchresult: result });
});

const summarySchema = z.lazy(() =>
  z.object({
    result: z.record(z.string(), z.union([z.array(z.string()), z.object({ ds_meshterms: maybeList(z.string()) })])),
  }),
);

export interface Found {
  total: number;
  ids: string[];
  reading: string | undefined;
  warnings: Prose[];
  /** Terms that PubMed removed before it ran the rest. */
  dropped: string[];
}

function faultIn(value: unknown): Fault | undefined {
  const general = textIn(value, "error");
  // These bodies echo the key or the caller's address, so their words are not passed on.
  if (general && /rate limit/i.test(general)) return new Fault("rate-limited");
  if (general && /api.key/i.test(general)) return new Fault("key-refused");
  const said = textIn(z.object({ esearchresult: z.unknown() }).safeParse(value).data?.esearchresult, "ERROR");
  if (!said) return undefined;
  return new Fault(/invalid|empty term|syntax|wildcard|retstart/i.test(said) ? "query-refused" : "unavailable", said);
}

export function explainEntrez({ status, body }: { status: number; body: string }): Fault | string | undefined {
  return status === 429 ? undefined : (faultIn(parseJson(body)) ?? body.match(/<ERROR>([^<]*)/)?.[1]);
}

/** The XML form, which is the service's default, as the JSON one. */
async function searchAsJson(xml: string): Promise<string> {
  let esearchresult = {};
  await readXml(xml, ["eSearchResult"], ["eSearchResult"], (result) => {
    const texts = (...path: string[]) => elementsAt(result, ...path).map(textOf);
    esearchresult = {
      ERROR: textAt(result, "ERROR"),
      count: textAt(result, "Count"),
      idlist: texts("IdList", "Id"),
      querytranslation: textAt(result, "QueryTranslation"),
      errorlist: {
        phrasesnotfound: texts("ErrorList", "PhraseNotFound"),
        fieldsnotfound: texts("ErrorList", "FieldNotFound"),
      },
      warninglist: {
        phrasesignored: texts("WarningList", "PhraseIgnored"),
        quotedphrasesnotfound: texts("WarningList", "QuotedPhraseNotFound"),
        outputmessages: texts("WarningList", "OutputMessage"),
      },
    };
  });
  return JSON.stringify({ esearchresult });
}

async function readSearch(reply: string): Promise<Found> {
  const body = reply.trimStart().startsWith("<") ? await searchAsJson(reply) : reply;
  const { count, idlist, querytranslation, errorlist, warninglist } = readJson(
    body,
    searchSchema,
    faultIn,
  ).esearchresult;
  const note = (items: string[] | null | undefined, word: (list: Prose) => Prose) =>
    items?.length ? [word(listed(items))] : [];
  return {
    total: count,
    ids: idlist,
    reading: querytranslation ?? undefined,
    dropped: errorlist?.phrasesnotfound ?? [],
    warnings: [
      ...note(errorlist?.phrasesnotfound, (list) => say`PubMed did not find ${list}, and dropped it from the search.`),
      ...note(errorlist?.fieldsnotfound, (list) => say`PubMed does not know the field ${list}.`),
      ...note(warninglist?.quotedphrasesnotfound, (list) => say`PubMed's phrase index does not hold ${list}.`),
      ...note(warninglist?.phrasesignored, (list) => say`PubMed ignored ${list}.`),
      ...(warninglist?.outputmessages ?? []).filter((text) => !/^(No items found|Restrictions achieved)/.test(text)),
    ],
  };
}

async function readArticles(body: string): Promise<SourceRecord[]> {
  const fault = body.startsWith("{") && faultIn(parseJson(body));
  if (fault) throw fault;
  const records: SourceRecord[] = [];
  await readXml(body, ["PubmedArticleSet"], [...PUBMED_RECORD_ELEMENTS, "ERROR"], (element) => {
    if (element.name === "ERROR") throw new Fault("unavailable", textOf(element));
    records.push(pubmedRecord(element));
  });
  return records;
}

/** The E-utilities. Every request is a POST, which takes long queries and keeps the key out of the address. */
export class Entrez {
  readonly #caller: Record<string, string | undefined>;

  constructor(key: string | undefined, email: string | undefined) {
    this.#caller = { tool: "lumen", email, api_key: key };
  }

  search(call: Call, term: string, size: number, more: { sort?: string; slice?: Slice; db?: string } = {}) {
    const [mindate, maxdate] = more.slice?.map((day) => dateOfDay(day).replaceAll("-", "/")) ?? [];
    // A record has one date of entry, but may have two of publication.
    const dates = more.slice && { datetype: "edat", mindate, maxdate };
    const form = { db: more.db ?? "pubmed", term, retmax: size, retmode: "json", sort: more.sort, ...dates };
    return call.send({ path: "esearch.fcgi", form: { ...form, ...this.#caller }, read: readSearch });
  }

  /** In the order of `ids`. A batch sometimes comes back short, so what is missing is asked for once more. */
  async fetch(call: Call, ids: readonly string[]): Promise<SourceRecord[]> {
    const found = new Map<string, SourceRecord>();
    for (let round = 0; round < 2; round++) {
      const missing = ids.filter((id) => !found.has(id));
      if (missing.length === 0) break;
      const form = { db: "pubmed", id: missing.join(","), retmode: "xml", ...this.#caller };
      const isWhole = (records: SourceRecord[]) => records.length >= missing.length;
      for (const record of await call.send({ path: "efetch.fcgi", form, read: readArticles, isWhole }))
        found.set(record.id, record);
    }
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  async headings(call: Call, text: string): Promise<{ name: string; entryTerms: string[] }[]> {
    const { ids } = await this.search(call, text, 10, { db: "mesh", sort: "relevance" });
    if (ids.length === 0) return [];
    const form = { db: "mesh", id: ids.join(","), retmode: "json", ...this.#caller };
    const read = (body: string) => readJson(body, summarySchema, faultIn);
    const { result } = await call.send({ path: "esummary.fcgi", form, read });
    return ids.flatMap((id) => {
      const summary = result[id];
      const [name, ...entryTerms] = (!Array.isArray(summary) && summary?.ds_meshterms) || [];
      // Descriptors are numbered from 68; other ids are subheadings and supplementary concepts, which [mh] does not take.
      return name && !/^(67|81|82)\d{6}$/.test(id) ? [{ name, entryTerms }] : [];
    });
  }
}
