const DAY_MS = 86_400_000;

/** Days since 1970, both ends included. */
export type Slice = [from: number, to: number];

export const dayOf = (date: string): number => Math.floor(Date.parse(date) / DAY_MS);
export const today = (): number => Math.floor(Date.now() / DAY_MS);
/** "2020-03-31". */
export const dateOfDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The first day of "2020", "2020-03" or "2020-03-31". */
export const firstDayOf = (bound: string): string => `${bound}-01-01`.slice(0, 10);

export function lastDayOf(bound: string): string {
  const [year = 0, month = 12, day] = bound.split("-").map(Number);
  return day ? bound : new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);
}

/** The literature grows by a factor of e in about this time, so equal shares of it are shorter the later they are. */
const GROWTH_DAYS = 15 * 365;
/** Slices are aimed below the cap, because one that overshoots costs a request and is cut again. */
const AIM = 0.6;

export const slicesNeeded = (hits: number, cap: number): number => Math.ceil(hits / (cap * AIM));

/** Cuts a slice of two days or more into consecutive ones, newest first, that should each hold under `cap` of its hits. */
export function cutSlice([from, to]: Slice, hits: number, cap: number): Slice[] {
  const latest = Math.min(to, Math.max(today(), from + 1));
  const earliestWeight = Math.exp((from - latest) / GROWTH_DAYS);
  const parts = Math.min(slicesNeeded(hits, cap), 32);
  const slices: Slice[] = [];
  let end = to;
  for (let part = 1; part < parts; part++) {
    const start = Math.ceil(latest + GROWTH_DAYS * Math.log(1 - (part / parts) * (1 - earliestWeight)));
    if (start <= from || start > end) continue;
    slices.push([start, end]);
    end = start - 1;
  }
  return [...slices, [from, end]];
}
