/** The text that a source is searched with: its own, where it has one, else the common strategy. */
export const strategyFor = (plan: { strategy: string; overrides: Record<string, string> }, source: string): string =>
  (Object.hasOwn(plan.overrides, source) && plan.overrides[source]) || plan.strategy;
