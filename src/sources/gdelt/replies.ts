import { z } from "zod";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { Fault } from "../http/failures.ts";
import { maybeText, readJson } from "../http/replies.ts";

/** With no hits the reply is `{}`. Anything else must have what was asked for. */
const orEmpty = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.union([z.object(shape), z.strictObject({}).transform(() => undefined)]);

const articlesSchema = z.lazy(() =>
  orEmpty({
    articles: z.array(
      z.object({ url: z.string(), title: maybeText, seendate: maybeText, domain: maybeText, language: maybeText }),
    ),
  }),
);
const timelineSchema = z.lazy(() =>
  orEmpty({ timeline: z.array(z.object({ data: z.array(z.object({ date: z.string(), value: z.number() })) })) }),
);

/** GDELT refuses with HTTP 200 and a plain sentence. */
function read<Value>(body: string, schema: z.ZodType<Value>): Value {
  if (/^\s*[^\s{<]/.test(body)) {
    throw /limit requests/i.test(body) ? new Fault("rate-limited") : new Fault("query-refused", body);
  }
  return readJson(body, schema);
}

export const readArticles = (body: string): SourceRecord[] =>
  (read(body, articlesSchema)?.articles ?? []).map(({ url, title, seendate, domain, language }) =>
    toRecord({
      id: url,
      url,
      // Its titles have spaces around punctuation.
      title: title?.replace(/ (?=[,.:;!?%)](?: |$))|(?<=\() /g, "").replace(/ {2,}/g, " "),
      date: seendate?.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3"),
      venue: domain,
      language: language?.toLowerCase(),
      type: "news",
    }),
  );

/** The number of matching articles in all, and in each period by its start, oldest first. */
export function readVolume(body: string) {
  const periods = read(body, timelineSchema)?.timeline[0]?.data ?? [];
  return { total: periods.reduce((sum, { value }) => sum + value, 0), periods };
}
