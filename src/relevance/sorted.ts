/** How many items at the start of a sorted list meet a test that, once failed, fails for all the rest. */
export function countWhile<T>(sorted: ArrayLike<T>, holds: (item: T) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    const item = sorted[middle];
    if (item !== undefined && holds(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
