import type { API } from "@opensearch-project/opensearch";
import { sha256 } from "../../base/hash.ts";
import { TEXT_FIELDS, textsOf } from "../../query/evaluate.ts";
import { DEFAULT_FIELDS } from "../../query/tree.ts";
import { contentTerms } from "../../relevance/terms.ts";
import { tokenize } from "../../text/tokenize.ts";
import type { SourceRecord } from "../../works/record.ts";
import { bodyOf } from "../incoming.ts";
import { daysOf, tagsOf } from "../tags.ts";

/** Each generation of a library is an index of its own, which never changes once it is in use. */
export const indexName = (libraryId: string, generation: string): string => `lumen-${libraryId}-${generation}`;

/** Positions left empty between the items of a list, so that no phrase or shorter proximity spans two. */
export const ITEM_GAP = 10_000;
/** The fields of an untagged term together, so that it costs one clause and not three. */
export const UNTAGGED = "untagged";
/** Lucene takes no term over 32,766 bytes. */
const LONGEST_TERM = 8000;

const text = { type: "text", analyzer: "spaces", position_increment_gap: ITEM_GAP, norms: false } as const;

export const INDEX_DEFINITION: API.Indices_Create_RequestBody = {
  settings: {
    index: { auto_expand_replicas: "0-1", refresh_interval: "-1", max_result_window: 1_000_000 },
    // Lumen has tokenized every text already.
    analysis: {
      tokenizer: { spaces: { type: "whitespace", max_token_length: LONGEST_TERM } },
      analyzer: { spaces: { type: "custom", tokenizer: "spaces" } },
    },
  },
  mappings: {
    dynamic: "false",
    _source: { includes: ["body", "generation"] },
    properties: {
      ...Object.fromEntries(
        TEXT_FIELDS.map((field) => [field, DEFAULT_FIELDS.includes(field) ? { ...text, copy_to: [UNTAGGED] } : text]),
      ),
      [UNTAGGED]: text,
      stems: { type: "text", analyzer: "spaces", index_options: "freqs" },
      key: { type: "keyword" },
      tags: { type: "keyword", doc_values: false, ignore_above: LONGEST_TERM },
      venueName: { type: "keyword", index: false, ignore_above: LONGEST_TERM },
      year: { type: "integer", index: false },
      firstDay: { type: "integer" },
      lastDay: { type: "integer" },
    },
  },
};

/** What is kept of a document: the record, and the import that brought it. */
export interface Stored {
  body: string;
  generation: string;
}

/** A record's id may be longer than the 512 bytes of a document's. */
export const documentKey = (record: SourceRecord): string => sha256(record.id).slice(0, 32);

export function documentOf(record: SourceRecord, generation: string): Stored & Record<string, unknown> {
  const days = daysOf(record);
  const { title = "", abstract = "", keywords = [] } = record;
  return {
    body: bodyOf(record),
    generation,
    ...Object.fromEntries(
      TEXT_FIELDS.map((field) => [field, textsOf(record, field).map((each) => tokenize(each).join(" "))]),
    ),
    stems: [title, title, abstract, ...keywords].map((each) => contentTerms(each).join(" ")),
    key: documentKey(record),
    tags: tagsOf(record),
    venueName: record.venue,
    year: record.year,
    firstDay: days?.first,
    lastDay: days?.last,
  };
}
