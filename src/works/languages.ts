let names: Intl.DisplayNames | undefined;
const known = new Map<string, string>();

/** The English name in lower case for an ISO 639 code of two or three letters. Anything else is only lowered. */
export function languageName(code: string): string {
  const lower = code.trim().toLowerCase();
  if (!/^[a-z]{2,3}$/.test(lower)) return lower;
  let name = known.get(lower);
  if (name === undefined) {
    names ??= new Intl.DisplayNames("en", { type: "language" });
    name = lower === "und" ? "undetermined" : (names.of(lower) ?? lower).toLowerCase();
    known.set(lower, name);
  }
  return name;
}

/** The two-letter code of a language's English name. */
export function languageCode(name: string): string | undefined {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const code = letters
    .flatMap((first) => letters.map((second) => first + second))
    .find((each) => languageName(each) === name);
  // Withdrawn codes, such as "in" for Indonesian, share their name with the current one.
  return code && new Intl.Locale(code).language;
}
