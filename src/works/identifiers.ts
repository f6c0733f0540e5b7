/** The bare DOI in lower case, from a DOI, a link or a labelled one. Undefined when the text holds none. */
export function normalizeDoi(text: string): string | undefined {
  const unescaped = /%2f|^https?:/i.test(text)
    ? text.replace(/%([0-7][0-9a-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text;
  return unescaped
    .match(/\b10\.\d{4,9}(?:\.\d+)*\/\S+/)?.[0]
    .replace(/[.,;]+$/, "")
    .toLowerCase();
}

export const normalizePmid = (text: string): string | undefined =>
  text.trim().match(/^(?:pmid:?\s*|https?:\/\/\S*pubmed\S*\/)?0*([1-9]\d{0,8})(?:\.0|\/)?$/i)?.[1];

/** Without its version: "2101.00001" or "hep-th/9901001". */
export const normalizeArxivId = (text: string): string | undefined =>
  text
    .trim()
    .match(
      /^(?:arxiv:\s*|https?:\/\/(?:\w+\.)?arxiv\.org\/(?:abs|pdf)\/)?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?(?:\.pdf)?$/i,
    )?.[1];

/** A way to name one paper. `id` is a source's own id, such as that of a library's record. */
export interface PaperId {
  scheme: "doi" | "pmid" | "arxiv" | "id";
  value: string;
}

export function parsePaperId(text: string): PaperId {
  const doi = normalizeDoi(text);
  if (doi) return { scheme: "doi", value: doi };
  const pmid = normalizePmid(text);
  if (pmid) return { scheme: "pmid", value: pmid };
  const arxiv = normalizeArxivId(text);
  return arxiv ? { scheme: "arxiv", value: arxiv } : { scheme: "id", value: text.trim() };
}

interface Identified {
  id: string;
  doi?: string;
  pmid?: string;
  arxivId?: string;
}

/** Digits may be a PMID or a library's own id, so they match as an id when the record has no PMID to say otherwise. */
export function isIdentifiedBy(record: Identified, { scheme, value }: PaperId): boolean {
  const own = { doi: record.doi, pmid: record.pmid, arxiv: record.arxivId, id: record.id }[scheme];
  return (own ?? record.id) === value;
}
