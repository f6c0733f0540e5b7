import { z } from "zod";
import { say } from "../../base/phrase.ts";
import { stripMarkup } from "../../text/markup.ts";
import { languageName } from "../../works/languages.ts";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { Fault, retryAfterOf } from "../http/failures.ts";
import type { Reply } from "../http/network.ts";
import { maybe, maybeList, maybeNumber, maybeText, parseJson, readJson, textIn } from "../http/replies.ts";
import type { Answer } from "../source.ts";

/** The members that `workSchema` reads. A whole work is several times larger. */
export const SELECTED =
  "id,doi,ids,title,abstract_inverted_index,authorships,publication_year,publication_date,primary_location,biblio," +
  "type,language,mesh,referenced_works,cited_by_count,is_retracted,open_access";

const workSchema = z.lazy(() =>
  z.object({
    id: z.string(),
    doi: maybeText,
    ids: maybe({ pmid: maybeText, pmcid: maybeText }),
    title: maybeText,
    // Checked as it is read: it is most of the reply, and a schema would copy it.
    abstract_inverted_index: z.unknown().optional(),
    authorships: maybeList(
      z.object({ author: maybe({ display_name: maybeText }), raw_affiliation_strings: maybeList(maybeText) }),
    ),
    publication_year: maybeNumber,
    publication_date: maybeText,
    primary_location: maybe({
      landing_page_url: maybeText,
      raw_source_name: maybeText,
      source: maybe({ display_name: maybeText, issn_l: maybeText, host_organization_name: maybeText }),
    }),
    biblio: maybe({ volume: maybeText, issue: maybeText, first_page: maybeText, last_page: maybeText }),
    type: maybeText,
    language: maybeText,
    mesh: maybeList(
      z.object({ descriptor_name: maybeText, qualifier_name: maybeText, is_major_topic: z.boolean().nullish() }),
    ),
    referenced_works: maybeList(z.string()),
    cited_by_count: maybeNumber,
    is_retracted: z.boolean().nullish(),
    open_access: maybe({ is_oa: z.boolean().nullish(), oa_url: maybeText }),
  }),
);

const metaSchema = z.lazy(() =>
  z.object({
    count: z.number(),
    next_cursor: maybeText,
    timed_out: z.boolean().nullish(),
    x_query: z.unknown().optional(),
  }),
);
const worksSchema = z.lazy(() => z.object({ meta: metaSchema, results: z.array(workSchema) }));
const countSchema = z.lazy(() => z.object({ meta: metaSchema }));
const groupsSchema = z.lazy(() =>
  z.object({ meta: metaSchema, group_by: z.array(z.object({ key_display_name: maybeText, count: z.number() })) }),
);
const refusalSchema = z.lazy(() =>
  z.object({
    retryAfter: maybeNumber,
    validation: maybe({ errors: z.array(z.object({ message: z.string() })) }),
  }),
);

const TYPES: Record<string, string> = { "book-chapter": "chapter", dissertation: "thesis", review: "article" };
const MAX_ABSTRACT_WORDS = 100_000;
const lastSegment = (url: string): string => url.replace(/\/$/, "").replace(/^.*\//, "");

function abstractOf(index: unknown): string {
  const words: string[] = [];
  for (const [word, places] of Object.entries(index ?? {})) {
    for (const place of Array.isArray(places) ? places : []) if (place < MAX_ABSTRACT_WORDS) words[place] = word;
  }
  return stripMarkup(words.join(" "));
}

function recordOf(work: z.infer<typeof workSchema>): SourceRecord {
  const { primary_location: location, biblio, open_access: access } = work;
  const abstract = abstractOf(work.abstract_inverted_index);
  const affiliations = work.authorships?.flatMap((each) => each.raw_affiliation_strings ?? []);
  return toRecord({
    id: lastSegment(work.id),
    title: stripMarkup(work.title ?? ""),
    abstract,
    authors: work.authorships?.map(({ author }) => author?.display_name ?? ""),
    affiliations: [...new Set(affiliations?.map((text) => text ?? ""))],
    year: work.publication_year,
    date: work.publication_date,
    venue: stripMarkup(location?.source?.display_name ?? location?.raw_source_name ?? ""),
    publisher: location?.source?.host_organization_name,
    issn: location?.source?.issn_l,
    volume: biblio?.volume,
    issue: biblio?.issue,
    pages: [...new Set([biblio?.first_page, biblio?.last_page])].filter(Boolean).join("-"),
    doi: work.doi,
    pmid: work.ids?.pmid,
    pmcid: work.ids?.pmcid && lastSegment(work.ids.pmcid).replace(/^(?=\d)/, "PMC"),
    arxivId: work.doi?.match(/10\.48550\/arxiv\.(.+)/i)?.[1] ?? location?.landing_page_url,
    url: location?.landing_page_url ?? work.id,
    type: work.type && (TYPES[work.type] ?? work.type),
    publicationTypes: work.type === "review" ? ["Review"] : undefined,
    language: work.language && languageName(work.language),
    mesh: [
      ...new Set(
        work.mesh?.map(({ descriptor_name, qualifier_name, is_major_topic }) =>
          [`${is_major_topic ? "*" : ""}${descriptor_name ?? ""}`, qualifier_name].filter(Boolean).join("/"),
        ),
      ),
    ],
    references: work.referenced_works?.map(lastSegment),
    citedByCount: work.cited_by_count,
    retracted: work.is_retracted || undefined,
    access: access?.is_oa ? "open" : access?.is_oa === false && abstract ? "abstract-only" : undefined,
    fullTextUrl: access?.oa_url,
  });
}

const TIMED_OUT = say`OpenAlex timed out before it had searched everything, so its hits are incomplete and it has no total.`;

const answerOf = (meta: z.infer<typeof metaSchema>): Omit<Answer, "requests"> => ({
  total: meta.timed_out ? null : meta.count,
  reading: textIn(meta.x_query, "oql"),
  warnings: [],
  shortfall: meta.timed_out ? TIMED_OUT : undefined,
});

export const readCount = (body: string) => answerOf(readJson(body, countSchema).meta);

export function readWorks(body: string) {
  const { meta, results } = readJson(body, worksSchema);
  return { ...answerOf(meta), records: results.map(recordOf), cursor: meta.next_cursor ?? null };
}

export function readGroups(body: string): { name: string; count: number }[] {
  const { meta, group_by } = readJson(body, groupsSchema);
  if (meta.timed_out) throw new Fault("unavailable", say`it timed out`, { lasting: true });
  return group_by.flatMap(({ key_display_name: name, count }) => (name ? { name, count } : []));
}

/** OpenAlex answers 429 to three things: speed, a spent daily budget, and a filter that needs a paid plan. */
export function explainOpenAlex({ status, headers, body }: Reply & { body: string }): Fault | string | undefined {
  const value = parseJson(body);
  const refusal = refusalSchema.safeParse(value).data;
  const said = refusal?.validation?.errors.map(({ message }) => message).join(" ") || textIn(value, "message", "error");
  if (status !== 429) return said;
  const retryAfterSeconds = retryAfterOf(headers.get("retry-after")) ?? refusal?.retryAfter ?? undefined;
  const isSpent = /budget|credits/i.test(said ?? "") || headers.get("x-ratelimit-remaining") === "0";
  if ((retryAfterSeconds ?? 0) > 600 || (isSpent && (retryAfterSeconds ?? 600) > 60)) {
    const untilMidnight = 86_400 - ((Date.now() / 1000) % 86_400);
    return new Fault("budget-spent", say`it renews at midnight UTC`, {
      retryAfterSeconds: retryAfterSeconds ?? untilMidnight,
    });
  }
  if (retryAfterSeconds === undefined && /\b(plan|premium)\b/i.test(said ?? ""))
    return new Fault("query-refused", said);
  return new Fault("rate-limited", "", { retryAfterSeconds });
}
