/** Numbers in [0, 1) that are the same on every run, so that advice can be reproduced. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The rows 0 to `size` − 1 in a seeded order: any first part of it is a random sample. */
export function shuffledRows(size: number): number[] {
  const random = seededRandom();
  const rows: number[] = [];
  for (let row = 0; row < size; row++) {
    const place = Math.floor(random() * (row + 1));
    rows.push(rows[place] ?? row);
    rows[place] = row;
  }
  return rows;
}
