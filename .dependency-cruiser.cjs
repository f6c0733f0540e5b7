// From the top down. A folder may import its own layer and those beneath it.
const layers = [
  ["doors", "cli/|server/|mcp/|middleware/|index\\.ts"],
  ["composition", "open-lumen\\.ts|compose/"],
  ["operations", "operations/"],
  ["workflows", "review/|research/|report/"],
  ["adapters", "sources/|library/|journal/|model/|files/|settings/"],
  ["core", "query/|works/|relevance/|text/|base/"],
];
const folders = (from, to) =>
  `^src/(${layers
    .slice(from, to)
    .map(([, paths]) => paths)
    .join("|")})`;

module.exports = {
  forbidden: [
    ...layers.slice(1).map(([name], index) => ({
      name: `${name}-imports-upward`,
      severity: "error",
      from: { path: folders(index + 1, index + 2) },
      to: { path: folders(0, index + 1) },
    })),
    {
      name: "outside-every-layer",
      severity: "error",
      from: { path: "^src/", pathNot: folders(0) },
      to: {},
    },
    {
      name: "core-does-no-input-or-output",
      severity: "error",
      from: { path: folders(-1) },
      to: { path: "^(node:)?(fs|http|https|net|child_process|worker_threads)(/|$)" },
    },
    {
      name: "review-stands-alone",
      severity: "error",
      from: { path: "^src/review/" },
      to: { path: "^src/(research|report)/" },
    },
    {
      name: "web-calls-only-http",
      severity: "error",
      from: { path: "^web/" },
      to: { path: "^src/", pathNot: [folders(-1), "^src/operations/path\\.ts$"], dependencyTypesNot: ["type-only"] },
    },
    {
      name: "circular",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.test\\.ts$" },
    tsPreCompilationDeps: true,
  },
};
