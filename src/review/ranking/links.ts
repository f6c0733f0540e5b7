import type { SourceRecord } from "../../works/record.ts";
import type { Paper } from "./paper.ts";

/** A record's address is only its source's word, so nothing but a web address becomes a link. */
const webAddress = (url: string | null | undefined): string | null => (url && /^https?:\/\//i.test(url) ? url : null);

/** An OpenURL 1.0 request for a journal article. */
function resolverLink(
  resolverUrl: string,
  { doi, pmid, title, venue, year, volume, issue, issn }: SourceRecord,
): string {
  const url = new URL(resolverUrl);
  const fields = [
    ["url_ver", "Z39.88-2004"],
    ["rft_val_fmt", "info:ofi/fmt:kev:mtx:journal"],
    ["rft_id", doi && `info:doi/${doi}`],
    ["rft_id", pmid && `info:pmid/${pmid}`],
    ["rft.atitle", title],
    ["rft.jtitle", venue],
    ["rft.date", year],
    ["rft.volume", volume],
    ["rft.issue", issue],
    ["rft.issn", issn],
  ] as const;
  for (const [name, value] of fields) if (value) url.searchParams.append(name, String(value));
  return url.href;
}

export function linksOf(record: SourceRecord, resolverUrl: string | undefined): Paper["links"] {
  const { doi, pmid, pmcid, arxivId, url, fullTextUrl } = record;
  const at = (base: string, id: string | undefined) =>
    id ? new URL(base + id.replace(/[%?#\\]/g, encodeURIComponent)).href : null;
  return {
    page: at("https://doi.org/", doi) ?? webAddress(url) ?? at("https://pubmed.ncbi.nlm.nih.gov/", pmid),
    openCopy:
      webAddress(fullTextUrl) ??
      at("https://pmc.ncbi.nlm.nih.gov/articles/", pmcid) ??
      at("https://arxiv.org/abs/", arxivId),
    resolver: resolverUrl ? resolverLink(resolverUrl, record) : null,
  };
}
