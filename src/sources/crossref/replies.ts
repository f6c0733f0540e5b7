import { z } from "zod";
import { stripMarkup } from "../../text/markup.ts";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { maybe, maybeList, maybeNumber, maybeText, parseJson, readJson } from "../http/replies.ts";

export const SELECTED =
  "DOI,title,subtitle,abstract,author,issued,container-title,volume,issue,page,publisher,ISSN,ISBN,type,resource," +
  "is-referenced-by-count,updated-by";

const workSchema = z.lazy(() => {
  const texts = maybeList(z.string());
  return z.object({
    DOI: z.string(),
    title: texts,
    subtitle: texts,
    abstract: maybeText,
    author: maybeList(z.object({ family: maybeText, given: maybeText, name: maybeText })),
    issued: maybe({ "date-parts": maybeList(z.array(maybeNumber)) }),
    "container-title": texts,
    volume: maybeText,
    issue: maybeText,
    page: maybeText,
    publisher: maybeText,
    ISSN: texts,
    ISBN: texts,
    type: maybeText,
    resource: maybe({ primary: maybe({ URL: maybeText }) }),
    "is-referenced-by-count": maybeNumber,
    "updated-by": maybeList(z.object({ DOI: maybeText, type: z.string(), label: maybeText })),
  });
});
const worksSchema = z.lazy(() =>
  z.object({ message: z.object({ "total-results": z.number(), items: z.array(workSchema) }) }),
);
const refusalSchema = z.lazy(() => z.object({ message: z.array(z.object({ message: z.string() })) }));

/** Crossref's name for each of Lumen's types. */
export const CROSSREF_TYPES: Record<string, string> = {
  article: "journal-article",
  "conference-paper": "proceedings-article",
  preprint: "posted-content",
  chapter: "book-chapter",
  book: "book",
  thesis: "dissertation",
  report: "report",
  dataset: "dataset",
};

function recordOf(work: z.infer<typeof workSchema>): SourceRecord {
  const date = work.issued?.["date-parts"]?.[0]?.filter(Boolean).map((part) => String(part).padStart(2, "0")) ?? [];
  const updates = work["updated-by"] ?? [];
  const doi = work.DOI.toLowerCase();
  return toRecord({
    id: doi,
    doi,
    // ACM deposits what follows a title's colon as its subtitle.
    title: stripMarkup([work.title?.[0], work.subtitle?.[0]].filter(Boolean).join(": ")),
    abstract: stripMarkup(work.abstract ?? "").replace(/^abstract: /i, ""),
    authors: work.author?.map(({ family, given, name }) => name ?? [family, given].filter(Boolean).join(", ")),
    year: date[0],
    date: date.join("-"),
    venue: stripMarkup(work["container-title"]?.[0] ?? ""),
    volume: work.volume,
    issue: work.issue,
    pages: work.page,
    publisher: work.publisher,
    issn: work.ISSN?.[0],
    isbn: work.ISBN?.[0],
    type: Object.keys(CROSSREF_TYPES).find((ours) => CROSSREF_TYPES[ours] === work.type) ?? work.type,
    url: work.resource?.primary?.URL ?? `https://doi.org/${doi}`,
    citedByCount: work["is-referenced-by-count"],
    // The publisher and Retraction Watch may each list the same notice.
    notes: [
      ...new Set(updates.map(({ DOI, type, label }) => `${label ?? type}${DOI ? `: https://doi.org/${DOI}` : ""}`)),
    ],
    retracted: updates.some(({ type }) => /^(retraction|withdrawal|removal)$/.test(type)) || undefined,
  });
}

/** `total-results` counts works with any one of the words, so it is not passed on. */
export const readWorks = (body: string): SourceRecord[] => readJson(body, worksSchema).message.items.map(recordOf);

export const explainCrossref = ({ body }: { body: string }): string | undefined =>
  refusalSchema.safeParse(parseJson(body)).data?.message[0]?.message;
