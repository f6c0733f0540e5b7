/** Growth is flagged only beyond what one run's noise can explain. */
const NOISE = { times: 1.5, milliseconds: 100 };

const whole = (value) => (value === undefined ? "–" : Math.round(value).toLocaleString("en"));

function printTable(rows) {
  console.log();
  for (const [label, ...cells] of rows) console.log(label.padEnd(34) + cells.map((cell) => cell.padStart(12)).join(""));
}

/** A command is a process of its own, so in the terminal each feature has its own peak memory. */
export function printMatrix({ size, columns }) {
  const all = Object.values(columns);
  const ofTerminal = (cell) => (columns.terminal ? [cell()] : []);
  printTable([
    [`${whole(size)} works, in ms`, ...Object.keys(columns), ...ofTerminal(() => "terminal MB")],
    ...all[0].cells.map(({ name }, row) => [
      name,
      ...all.map(({ cells }) => whole(cells[row].milliseconds)),
      ...ofTerminal(() => whole(columns.terminal.cells[row].megabytes)),
    ]),
    ["Lumen's peak memory, in MB", ...all.map(({ megabytes }) => whole(megabytes))],
  ]);
}

export function printGrowth(usual, large) {
  const scale = large.size / usual.size;
  const names = Object.keys(large.columns);
  function growth(name, row) {
    const before = usual.columns[name].cells[row].milliseconds;
    const { milliseconds: after, flat } = large.columns[name].cells[row];
    if (after === undefined) return "–  ";
    const isFlagged = after > before * (flat ? 1 : scale) * NOISE.times + NOISE.milliseconds;
    return `${(after / before).toFixed(1)}× ${isFlagged ? "!" : " "}`;
  }
  printTable([
    [`Growth with ${scale}× the works`, ...names.map((name) => `${name}  `)],
    ...large.columns[names[0]].cells.map(({ name, flat }, row) => [
      flat ? `${name} (flat)` : name,
      ...names.map((each) => growth(each, row)),
    ]),
    [
      "Lumen's peak memory",
      ...names.map((name) => `${(large.columns[name].megabytes / usual.columns[name].megabytes).toFixed(1)}×  `),
    ],
  ]);
  console.log("\n! marks growth that is worse than linear, or any growth in a step that should be flat.");
}
