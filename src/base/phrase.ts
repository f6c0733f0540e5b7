/**
 * A sentence that can still be put into another language: its fixed English at the even places, and at the odd ones
 * what was filled in. The journal stores it so, and a door words it.
 */
export interface Phrase {
  say: Prose[];
  /** Said in its place in the web app, where a command or a flag would be no help. */
  onScreen?: Prose;
}

/** Text for people. A plain string is never translated: a name, a title, a query, a count. */
export type Prose = string | Phrase;

/** A value as callers get it, with every phrase put into words. */
export type Worded<Value> = unknown extends Value
  ? Value
  : Value extends Phrase
    ? string
    : Value extends string | number | boolean | Uint8Array | AsyncIterable<unknown> | ((...values: never[]) => unknown)
      ? Value
      : { [Key in keyof Value]: Worded<Value[Key]> };

export const isProse = (value: unknown): value is Prose => typeof value === "string" || isPhrase(value);

export function isPhrase(value: unknown): value is Phrase {
  if (typeof value !== "object" || value === null || !("say" in value) || !Array.isArray(value.say)) return false;
  return value.say.every(isProse) && (!("onScreen" in value) || isProse(value.onScreen));
}

/** The template, with `{0}`, `{1}`… for its values, is the key of its translation in `web/messages/phrases`. */
export function say(fixed: readonly string[], ...values: (Prose | number)[]): Phrase {
  const parts: Prose[] = [fixed[0] ?? ""];
  for (const [index, value] of values.entries())
    parts.push(typeof value === "number" ? String(value) : value, fixed[index + 1] ?? "");
  return { say: parts };
}

/** For a step that differs by where the person is. Programs get the terminal's. */
export const byDoor = ({ terminal, screen }: { terminal: string; screen: Prose }): Phrase => ({
  say: [terminal],
  onScreen: screen,
});

export const english = (prose: Prose): string => (typeof prose === "string" ? prose : prose.say.map(english).join(""));

function wordedPart(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isPhrase(value)) return english(value);
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return value;
  let copy: object | undefined;
  for (const key of Object.keys(value)) {
    const before: unknown = Reflect.get(value, key);
    const after = typeof before === "object" ? wordedPart(before) : before;
    if (Object.is(after, before)) continue;
    copy ??= Array.isArray(value) ? [...value] : { ...value };
    Reflect.set(copy, key, after);
  }
  return copy ?? value;
}

/** Puts every phrase within plain data into English. Parts that hold none are not copied. */
export const inEnglish = <Value>(value: Value) => wordedPart(value) as Worded<Value>;
