// What the wrapper adds to a tool call: preview, approval, receipt, deduplication and the box.
import { ground } from "../dist/index.js";
import { percentile, report, time } from "./measure.mjs";
import { syntheticRecords } from "./synthetic.mjs";

const CALLS = 100;

for (const size of [0, 10, 50]) {
  // Through JSON, as from a service: the generator's strings are ropes, which their first reader pays to join.
  const records = JSON.parse(JSON.stringify([...syntheticRecords(size * CALLS)]));
  const tools = { mine: ({ query }) => records.slice(Number(query) * size, (Number(query) + 1) * size) };
  const research = await ground({ question: "Smartphones and sleep", tools, approve: () => "approve" });
  const times = [];
  for (let call = 0; call < CALLS; call++)
    times.push(await time(() => research.search("mine", String(call), { key: `call ${call}` })));
  report(`A call that returns ${size} new records, median of ${CALLS}`, percentile(times, 0.5), "ms", { most: 5 });
  report(
    "  the same key again",
    await time((call) => research.search("mine", String(call), { key: `call ${call}` }), CALLS),
    "ms",
  );
  await research.close();
}
