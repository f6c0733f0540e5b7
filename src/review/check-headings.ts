import type { Diagnostic } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { type Prose, say } from "../base/phrase.ts";
import { sentences } from "../base/wording.ts";
import type { Strategy } from "../query/strategy.ts";
import { nodesOf } from "../query/tree.ts";
import { tokenize } from "../text/tokenize.ts";
import type { Context } from "./project/context.ts";

/** Each costs two requests. */
const MAX_HEADINGS = 300;

const plain = (name: string) => tokenize(name).join(" ");

/** Looks up each MeSH heading through PubMed. A look-up that fails throws, so that it never passes for a check. */
export async function checkHeadings(context: Context, { lines }: Strategy): Promise<Diagnostic[]> {
  const headings = lines
    .flatMap(({ query }) => nodesOf(query))
    .filter((node) => node.kind === "heading")
    .filter(({ vocabulary }) => vocabulary === "mesh");
  const names = [...new Set(headings.map(({ name }) => plain(name)))];
  if (names.length > MAX_HEADINGS) {
    throw new LumenError(
      "too-large",
      "too-many-headings",
      say`At most ${MAX_HEADINGS} headings can be looked up at once.`,
    );
  }
  const pubmed = await context.source("pubmed");
  const faults = new Map<string, (written: string) => Prose>();
  for (const [done, name] of names.entries()) {
    context.notify({ type: "progress", message: say`Looking up headings in MeSH`, done, total: names.length });
    const found = (await pubmed.headings?.(name, { signal: context.signal })) ?? [];
    if (found.some((each) => plain(each.name) === name)) continue;
    const current = found.find(({ entryTerms }) => entryTerms.some((term) => plain(term) === name));
    const [nearest] = found;
    faults.set(name, (written) =>
      current
        ? say`“${written}” is not a heading itself: MeSH now uses “${current.name}”.`
        : sentences(say`“${written}” was not found in MeSH.`, nearest && say`The nearest is “${nearest.name}”.`),
    );
  }
  return headings.flatMap(({ name, span }): Diagnostic[] => {
    const fault = faults.get(plain(name));
    return fault ? [{ code: "unknown-heading", severity: "warning", message: fault(name), span }] : [];
  });
}
