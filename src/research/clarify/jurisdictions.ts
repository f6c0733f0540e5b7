const ALIASES: Record<string, string[]> = {
  US: ["US", "U.S.", "USA", "American"],
  GB: ["UK", "Britain", "British"],
  EU: ["EU", "European", "Europe", "歐洲", "欧洲"],
  TW: ["Taiwanese", "臺灣"],
  CN: ["Chinese"],
  JP: ["Japanese"],
  KR: ["Korea", "Korean", "韓國"],
};
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

let gazetteer: { pattern: RegExp; codes: Map<string, string> } | undefined;

/** The names of countries and unions, from the platform's own locale data. */
function loadGazetteer() {
  const codes = new Map<string, string>();
  const regions = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  for (const locale of ["en", "zh-Hant", "zh-Hans"]) {
    const names = new Intl.DisplayNames(locale, { type: "region", fallback: "none" });
    for (const code of regions) {
      const name = names.of(code);
      // A retired code, such as UK, has the name of its successor.
      if (name) codes.set(name, new Intl.Locale(`und-${code}`).region ?? code);
    }
  }
  for (const [code, aliases] of Object.entries(ALIASES)) for (const alias of aliases) codes.set(alias, code);
  const alternatives = [...codes.keys()].sort((a, b) => b.length - a.length).map((name) => RegExp.escape(name));
  return {
    pattern: new RegExp(`(?<![A-Za-z](?=[A-Za-z]))(?:${alternatives.join("|")})(?!(?<=[A-Za-z])[A-Za-z])`, "g"),
    codes,
  };
}

/** The region codes of the jurisdictions that a text names, in order. */
export function jurisdictionsIn(text: string): string[] {
  gazetteer ??= loadGazetteer();
  const { pattern, codes } = gazetteer;
  return [...new Set(Array.from(text.matchAll(pattern), ([name]) => codes.get(name) ?? name))];
}

export function withoutJurisdictions(text: string): string {
  gazetteer ??= loadGazetteer();
  return text.replace(gazetteer.pattern, " ");
}

export const jurisdictionName = (code: string, language: string): string =>
  new Intl.DisplayNames(language, { type: "region" }).of(code) ?? code;
