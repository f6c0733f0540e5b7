/** Apart from the registry, so that naming a source does not load every connector. */
export const REMOTE_SOURCE_IDS = [
  "pubmed",
  "europepmc",
  "openalex",
  "arxiv",
  "semanticscholar",
  "crossref",
  "clinicaltrials",
  "gdelt",
] as const;
