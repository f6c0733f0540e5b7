import { languageName } from "../languages.ts";

const ISSN = /(?<![\d-])\d{4}-?\d{3}[\dX](?![\d-])/gi;
const ISBN = /(?<![\d-])(?:97[89]-?)?(?:\d-?){9}[\dX](?![\d-])/gi;

const joinDistinct = (items: string[]): string => [...new Set(items)].join("; ");

/** Told apart by their shape, because most formats keep both in one field, with remarks such as "(Print)". */
export function readStandardNumbers(values: string[]): { issn: string; isbn: string } {
  const text = values.join(" ");
  if (!text) return { issn: "", isbn: "" };
  return {
    issn: joinDistinct((text.match(ISSN) ?? []).map((issn) => `${issn.slice(0, 4)}-${issn.slice(-4)}`.toUpperCase())),
    isbn: joinDistinct(text.match(ISBN) ?? []),
  };
}

export function readPages(first?: string, last?: string): string | undefined {
  const start = first?.replace(/ ?[-‐‑–—]+ ?/g, "-");
  return start && last && last !== start && !start.includes("-") ? `${start}-${last}` : start;
}

/** "eng", "en-GB" and "English" are all "english". */
export function readLanguages(values: string[]): string {
  if (values.length === 0) return "";
  const languages = values
    .flatMap((value) => value.split(/[;,]/))
    .map((text) => text.replace(/^([a-z]{2})[-_]\w+$/, "$1"));
  return joinDistinct(languages.map(languageName).filter(Boolean));
}

/** EBSCO adds its terms of use to every abstract. */
export function readAbstract(passages: string[]): string {
  const text = passages.join("\n");
  if (text === "[No abstract available]") return "";
  return (
    text.includes("Copyright of ") ? text.replace(/Copyright of .{1,300} is the property of .{1,2000}$/, "") : text
  ).trimEnd();
}

export const isLink = (text: string): boolean => /^https?:\/\//i.test(text);

/** In a link to Scopus, Embase or EBSCO. */
const VENDOR_ID = /(?<=[?&]eid=)2-s2\.0-\d+|(?<=viewrecord&id=)L\d+|(?<=&db=\w{1,9}&AN=)[\w.-]+/;

/** The ids that a record's links give away, for the exports that have no field for them. */
export function readLinks(links: string[]): { doi?: string; pmid?: string; vendorId?: string } {
  if (links.length === 0) return {};
  const text = links.join(" ");
  return {
    doi: text.match(/\/\/(?:dx\.)?doi\.org\/(10\.\S+)/)?.[0].replace("//", "https://"),
    pmid: text.match(/\/\/(?:pubmed\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov\/pubmed)\/(\d+)/)?.[1],
    vendorId: text.match(VENDOR_ID)?.[0],
  };
}
