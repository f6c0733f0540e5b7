import { BREAK } from "../text/tokenize.ts";

export const hasWildcard = (text: string): boolean => /[*?$]/.test(text);

/** Tests one token against one token of a term. It takes pattern × token steps at most, where a regex can take years. */
export function tokenMatcher(pattern: string): (token: string) => boolean {
  const stemLength = pattern.search(/[*?$]/);
  if (stemLength < 0) return (token) => token === pattern;
  const stem = pattern.slice(0, stemLength);
  const rest = [...pattern.slice(stemLength)];
  const truncated = rest.length === 1 && rest[0] === "*";
  return (token) =>
    token.startsWith(stem) && token !== BREAK && (truncated || matchesRest(rest, [...token.slice(stemLength)]));
}

function matchesRest(pattern: readonly string[], characters: readonly string[]): boolean {
  // reached[n] says whether the pattern so far can match the first n characters.
  let reached = [true, ...characters.map(() => false)];
  for (const symbol of pattern) {
    const before = reached;
    const first = before.indexOf(true);
    if (first < 0) return false;
    reached = before.map((here, n) => {
      if (symbol === "*") return n >= first;
      if (symbol === "$") return here || before[n - 1] === true;
      return before[n - 1] === true && (symbol === "?" || symbol === characters[n - 1]);
    });
  }
  return reached[characters.length] === true;
}
