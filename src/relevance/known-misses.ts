interface KnownPaper {
  found: boolean | null;
  sources: Record<string, { status: string }>;
}

/** Known papers that a source holds and the search does not find, so that an edit could win them. */
export const countMisses = (papers: readonly KnownPaper[]): number =>
  papers.filter(
    ({ found, sources }) =>
      !found && Object.values(sources).some(({ status }) => status !== "not-indexed" && status !== "unknown"),
  ).length;
