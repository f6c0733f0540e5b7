// Takes every step of the review through one interface, and sends the figures to the process that forked this one.
import { scratchFolder } from "../measure.mjs";
import { DOORS } from "./doors.mjs";
import { featuresOf } from "./features.mjs";

const [name, inputs] = [process.argv[2], JSON.parse(process.argv[3])];
if (!Object.hasOwn(DOORS, name)) throw new Error(`Choose interfaces from: ${Object.keys(DOORS).join(", ")}.`);
// So that the test works out advice at every size, and its growth compares like with like.
process.env.LUMEN_TOO_BROAD_ABOVE = "200";
const folder = scratchFolder();
const door = await DOORS[name](folder, inputs);
const terminal = DOORS.terminal(folder);

const cells = [];
for (const feature of featuresOf(inputs, folder)) {
  const isOffered = door.offers(feature);
  const taken = isOffered ? await door.take(feature) : feature.changes && (await terminal.take(feature));
  // The browser has no output: its step ends only when the screen shows the right result.
  if (taken && (feature.out || "output" in taken) && !(await feature.holds(taken.output)))
    throw new Error(`"${feature.name}" gave a wrong result: ${JSON.stringify(taken.output)?.slice(0, 1000)}`);
  const { milliseconds, megabytes } = isOffered ? taken : {};
  cells.push({ name: feature.name, flat: feature.flat, milliseconds, megabytes });
}
process.send({ cells, megabytes: await door.close() }, () => process.exit());
