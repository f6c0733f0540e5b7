// One review from library to bundle, through each interface, at a small size, a usual large one and ten times that.
// SIZES=500,5000 and INTERFACES=library,terminal choose among them. CLOCK=cpu times those two by their CPU.
import { fork } from "node:child_process";
import { once } from "node:events";
import { printGrowth, printMatrix } from "./interfaces/matrix.mjs";
import { scratchFolder } from "./measure.mjs";

const SIZES = (process.env.SIZES ?? "500,5000,50000").split(",").map(Number);
const TIMED = process.env.CLOCK === "cpu" ? "library,terminal" : "library,terminal,http,mcp,browser";
const INTERFACES = (process.env.INTERFACES ?? TIMED).split(",");

/** Each part starts cold in a process of its own. This one stays small, since a child inherits its peak memory. */
async function resultOf(script, ...words) {
  const child = fork(new URL(`interfaces/${script}`, import.meta.url), words);
  const message = once(child, "message");
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`${script} failed for ${words[0]}.`);
  return (await message)[0];
}

const matrices = [];
for (const size of SIZES) {
  const inputs = await resultOf("inputs.mjs", scratchFolder(), size);
  const columns = {};
  for (const name of INTERFACES) columns[name] = await resultOf("journey.mjs", name, JSON.stringify(inputs));
  matrices.push({ size, columns });
  printMatrix({ size, columns });
}
if (matrices.length > 1) printGrowth(...matrices.slice(-2));
