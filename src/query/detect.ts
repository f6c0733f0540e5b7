import { plainCharacters } from "./reading/characters.ts";
import { SYNTAX_IDS, SYNTAXES, type SyntaxId } from "./syntaxes/registry.ts";

/** The syntax whose marks weigh most in the text. Lumen's wins a tie, and so takes plain Boolean. */
export function detectSyntax(given: string): SyntaxId {
  const text = plainCharacters(given);
  let best: { id: SyntaxId; score: number } = { id: "lumen", score: 0 };
  for (const id of SYNTAX_IDS) {
    const score = SYNTAXES[id].marks.reduce((sum, [mark, weight]) => sum + weight * (text.match(mark)?.length ?? 0), 0);
    if (score > best.score) best = { id, score };
  }
  return best.id;
}
