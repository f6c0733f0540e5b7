import retrieval from "./retrieval.md?raw";
import scoping from "./scoping.md?raw";
import searchGate from "./search-gate.md?raw";
import searchRecap from "./search-recap.md?raw";
import synthesis from "./synthesis.md?raw";
import validation from "./validation.md?raw";

/** Instructions for an agent that works with Lumen: one for each stage, and one for each side of a search. */
export const AGENT_PROMPTS = {
  scoping,
  retrieval,
  synthesis,
  validation,
  "search-gate": searchGate,
  "search-recap": searchRecap,
};
