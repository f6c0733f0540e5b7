import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import type { XmlElement } from "../../works/formats/xml-elements.ts";
import { Fault } from "./failures.ts";

const unreadable = (body: string, detail: Prose): Fault => {
  if (!body.trim()) return new Fault("malformed-reply", say`it is empty`);
  return new Fault("malformed-reply", /^\s*<(!doctype html|html)/i.test(body) ? say`it is a web page` : detail);
};

/** Undefined when it is not JSON. PubMed and GDELT put raw line breaks and stray backslashes in strings. */
export function parseJson(body: string): unknown {
  const mended = () => body.replace(/\\(["\\/bfnrt]|u[\da-f]{4})|\\|\p{Cc}/giu, (all, valid) => (valid ? all : " "));
  for (const text of [() => body, mended]) {
    try {
      return JSON.parse(text());
    } catch {}
  }
  return undefined;
}

/** The first of the members `names` that is text, in a value of any shape. */
export function textIn(value: unknown, ...names: string[]): string | undefined {
  const members = z.record(z.string(), z.unknown()).safeParse(value).data ?? {};
  return names.map((name) => members[name]).find((member) => typeof member === "string");
}

/** A reply without what `schema` requires is a failure, never an empty result. `faultIn` names errors that come with HTTP 200. */
export function readJson<Value>(
  body: string,
  schema: z.ZodType<Value>,
  faultIn?: (value: unknown) => Fault | undefined,
): Value {
  const value = parseJson(body);
  if (value === undefined) throw unreadable(body, say`it is not JSON`);
  const fault = faultIn?.(value);
  if (fault) throw fault;
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const said = textIn(value, "error", "message");
  if (said) throw new Fault("unavailable", said);
  const member = error.issues[0]?.path.join(".") || say`its content`;
  throw unreadable(body, say`${member} is missing or of the wrong kind`);
}

/** Hands over each `wanted` element, and fails unless the document is whole and its root is one of `roots`. */
export async function readXml(
  body: string,
  roots: readonly string[],
  wanted: readonly string[],
  take: (element: XmlElement) => void,
): Promise<void> {
  const { readElements } = await import("../../works/formats/xml-elements.ts");
  const reader = readElements(wanted, take);
  try {
    reader.write(body);
    reader.end();
  } catch (error) {
    throw error instanceof Fault
      ? error
      : unreadable(body, say`its XML is broken at ${messageOf(error).replace(/\.$/, "")}`);
  }
  if (!roots.includes(reader.root ?? "")) throw unreadable(body, say`it holds <${reader.root ?? ""}>`);
}

// Members that a service may leave out or set to null.
export const maybeText = z.string().nullish();
export const maybeNumber = z.number().nullish();
export const maybeList = <Item extends z.ZodType>(item: Item) => z.array(item).nullish();
export const maybe = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).nullish();
