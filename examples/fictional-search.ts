// Stands in for a real search API, so that the examples run with no network. Every record is fictional.
import { filterRecords, type SearchTool } from "lumen-search";

const METHODS = ["saliency maps", "counterfactual explanations", "Shapley values", "rule lists"];
const FIELDS = ["radiology", "intensive care", "dermatology", "primary care", "pathology"];

export function fictionalSearch(name: string): SearchTool {
  const records = METHODS.flatMap((method, row) =>
    FIELDS.map((field, column) => ({
      id: `${name}-${row}-${column}`,
      title: `Explainable AI for ${field} with ${method}, ${name} study ${row * 5 + column} (fictional)`,
      abstract: `We showed clinicians ${method} for a healthcare model in ${field}, and measured their trust.`,
      year: 2019 + column,
      venue: `Fictional ${name} papers`,
    })),
  );
  return ({ query, limit }) => {
    const hits = new Set(filterRecords(query, records));
    return { records: records.filter(({ id }) => hits.has(id)).slice(0, limit), total: hits.size };
  };
}
