import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { compileQuery, Searchable } from "../../query/evaluate.ts";
import { anyOf, type LimitName } from "../../query/tree.ts";
import type { SourceRecord } from "../../works/record.ts";
import type { Policy } from "../request.ts";

const KIND_BY_SOURCE: Record<string, string> = { preprints: "preprint", news: "news", register: "trial-registration" };

export const UNCLASSIFIED = "unclassified";

/** What kind of source a record is: its own type, else what its source holds. */
export const kindOf = (record: SourceRecord, sourceKind: string): string =>
  record.type ?? KIND_BY_SOURCE[sourceKind] ?? UNCLASSIFIED;

/** "example.com" for a site as people type or paste it, such as "https://www.Example.com/news". */
export function siteOf(text: string): string {
  const address = /^https?:\/\//i.test(text) ? text : `https://${text.replace(/^\*?\./, "")}`;
  if (URL.canParse(address) && !/[,;]/.test(text)) return new URL(address).hostname.replace(/^www\./, "");
  throw new LumenError("invalid", "bad-site", say`"${text}" is not a site.`, {
    next: say`Name one at a time, as example.com.`,
  });
}

/** Whether the policy lets a record in. With a list to allow, a record that shows no site or kind stays out. */
export function compilePolicy(policy: Policy): (record: SourceRecord, kind: string) => boolean {
  const anyListed = (name: LimitName, values: readonly string[] = []) =>
    values.length > 0 ? [compileQuery(anyOf(values.map((value) => ({ kind: "limit", name, value }))))] : [];
  const allowed = [...anyListed("site", policy.allowSites?.map(siteOf)), ...anyListed("type", policy.allowTypes)];
  const blocked = [...anyListed("site", policy.blockSites?.map(siteOf)), ...anyListed("type", policy.blockTypes)];
  return (record, kind) => {
    const labelled = new Searchable({ ...record, type: kind });
    return allowed.every((matches) => matches(labelled)) && !blocked.some((matches) => matches(labelled));
  };
}
