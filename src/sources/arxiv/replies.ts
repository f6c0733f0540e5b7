import { say } from "../../base/phrase.ts";
import type { XmlElement } from "../../works/formats/xml-elements.ts";
import { elementsAt, textAt, textOf } from "../../works/formats/xml-paths.ts";
import { normalizeArxivId } from "../../works/identifiers.ts";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { Fault } from "../http/failures.ts";
import { readXml } from "../http/replies.ts";

export interface Feed {
  total: number;
  records: SourceRecord[];
  reading: string | undefined;
}

function recordOf(entry: XmlElement): SourceRecord {
  const link = textAt(entry, "id") ?? "";
  // An error comes as a feed of one entry, at any status.
  if (link.includes("arxiv.org/api/errors")) {
    const said = textAt(entry, "summary") ?? "";
    throw new Fault(/internal error/i.test(said) ? "unavailable" : "query-refused", said);
  }
  const id = normalizeArxivId(link);
  if (!id) throw new Fault("malformed-reply", say`an entry has no arXiv id`);
  const authors = elementsAt(entry, "author");
  return toRecord({
    id,
    arxivId: id,
    title: textAt(entry, "title"),
    abstract: textAt(entry, "summary"),
    authors: authors.map((author) => textAt(author, "name") ?? ""),
    affiliations: [...new Set(authors.flatMap((author) => elementsAt(author, "arxiv:affiliation")).map(textOf))],
    date: textAt(entry, "published"),
    venue: "arXiv",
    // The journal version's, where the authors gave one.
    doi: textAt(entry, "arxiv:doi"),
    url: `https://arxiv.org/abs/${id}`,
    type: "preprint",
    notes: [textAt(entry, "arxiv:journal_ref") ?? "", textAt(entry, "arxiv:comment") ?? ""],
    access: "open",
    fullTextUrl: `https://arxiv.org/pdf/${id}`,
  });
}

export async function readFeed(body: string): Promise<Feed> {
  const feed: Feed = { total: Number.NaN, records: [], reading: undefined };
  await readXml(body, ["feed"], ["entry", "title", "opensearch:totalResults"], (element) => {
    if (element.name === "entry") feed.records.push(recordOf(element));
    else if (element.name === "title") feed.reading = textOf(element).match(/search_query=(.+?)&id_list=/)?.[1];
    else feed.total = Number.parseInt(textOf(element), 10);
  });
  if (Number.isNaN(feed.total)) throw new Fault("malformed-reply", say`it has no total`);
  return feed;
}

export const explainArxiv = ({ status, body }: { status: number; body: string }): string | undefined =>
  status === 400 ? body.match(/<summary>([^<]*)/)?.[1] : undefined;
