// One review from library to bundle, through each interface, at a small size, a usual large one and ten times that.
// SIZES=500,5000 and INTERFACES=library,terminal choose among them. CLOCK=cpu times those two by their CPU.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeInputs } from "./interfaces/inputs.mjs";
import { printGrowth, printMatrix } from "./interfaces/matrix.mjs";
import { scratchFolder } from "./measure.mjs";

const SIZES = (process.env.SIZES ?? "500,5000,50000").split(",").map(Number);
const TIMED = process.env.CLOCK === "cpu" ? "library,terminal" : "library,terminal,http,mcp,browser";
const INTERFACES = (process.env.INTERFACES ?? TIMED).split(",");

/** In a process of its own, so that it starts cold and its memory is its own. */
async function journey(name, inputs) {
  const child = fork(new URL("interfaces/journey.mjs", import.meta.url), [name, JSON.stringify(inputs)]);
  const column = once(child, "message");
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`The review of ${inputs.size} works failed through ${name}.`);
  return (await column)[0];
}

const matrices = [];
for (const size of SIZES) {
  const inputs = await writeInputs(scratchFolder(), size);
  const columns = {};
  for (const name of INTERFACES) columns[name] = await journey(name, inputs);
  matrices.push({ size, columns });
  printMatrix({ size, columns });
}
if (matrices.length > 1) printGrowth(...matrices.slice(-2));
