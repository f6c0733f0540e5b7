import * as fc from "fast-check";
import { toRecord } from "../../src/works/to-record.ts";

const TITLE = "Cherry juice for the prevention of gout flares in older adults";
const maybe = (...values) => fc.constantFrom(values[0], ...values, null);

/** Records drawn from so few values that they match, half match and contradict each other in every way. */
export const anyDescriptions = fc
  .array(
    fc.record({
      title: fc.constantFrom(
        TITLE,
        TITLE,
        `${TITLE}: a trial`,
        `Erratum: ${TITLE}`,
        "Editorial on gout",
        "Gout in the young",
      ),
      authors: maybe("Lee, A; Roy, B", "Diaz, C"),
      year: maybe(2019, 2020),
      venue: maybe("Gout Research", "medRxiv", "Urate"),
      volume: maybe("25", "26"),
      pages: maybe("221-228", "S4", "300-309"),
      doi: fc.constantFrom(null, null, "10.1000/a", "10.1000/b"),
    }),
    { minLength: 2, maxLength: 14, size: "max" },
  )
  .map((records) => records.map((record, n) => toRecord({ ...record, id: `r${n}` })));
