/** Browsers cut off a taller element: Firefox at 17.9 million pixels, Chromium at 33.5 million device pixels. */
const TALLEST = 10_000_000;
const OVERSCAN = 6;

interface Geometry {
  total: number;
  rowHeight: number;
  viewport: number;
}

/** Where rows of one height stand in a scrolling box. Past the tallest element, a pixel scrolled stands for more. */
export function rowWindow({ total, rowHeight, viewport }: Geometry, scrollTop: number) {
  const full = total * rowHeight;
  const height = Math.min(full, TALLEST);
  const scale = full > height ? (full - viewport) / (height - viewport) : 1;
  const scrolled = Math.max(0, Math.min(scrollTop, height - viewport));
  const top = scrolled * scale;
  const first = Math.max(0, Math.floor(top / rowHeight) - OVERSCAN);
  const end = Math.min(total, Math.ceil((top + viewport) / rowHeight) + OVERSCAN);
  return {
    height,
    first,
    end,
    /** Where the first row is drawn. */
    offset: scrolled + first * rowHeight - top,
    /** The first row that is wholly in view. */
    firstInView: Math.min(total - 1, Math.ceil(top / rowHeight)),
    /** The nearest `scrollTop` at which a row is wholly in view. */
    scrollTopFor(row: number): number {
      if (row * rowHeight < top) return Math.floor((row * rowHeight) / scale);
      const bottom = (row + 1) * rowHeight - viewport;
      return bottom > top ? Math.ceil(bottom / scale) : scrolled;
    },
  };
}
