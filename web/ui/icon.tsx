const CIRCLE = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0";
const PATHS = {
  check: "m3 8.5 3.2 3L13 4.5",
  cross: "m4 4 8 8m0-8-8 8",
  warning: "M8 2.2 14.4 13.4H1.6ZM8 6.5v3m0 1.8v.1",
  error: `${CIRCLE}M5.8 5.8l4.4 4.4m0-4.4-4.4 4.4`,
  info: `${CIRCLE}M8 7.5V11m0-6v.1`,
  clock: `${CIRCLE}M8 4.5V8l2.3 1.5`,
  circle: CIRCLE,
  zero: `${CIRCLE}M3.8 12.2l8.4-8.4`,
  half: `${CIRCLE}M8 2v12M8 5h5M8 8h6M8 11h5`,
  question: "M5.5 5.8a2.5 2.5 0 1 1 3.7 2.2C8.4 8.5 8 9 8 10m0 2.7v.1",
  minus: "M4 8h8",
  plus: "M3 8h10M8 3v10",
  wide: "M1.5 8h13M4.5 5l-3 3 3 3m7-6 3 3-3 3",
  narrow: "M1 8h5.5M3.5 5l3 3-3 3M15 8H9.5m3-3-3 3 3 3",
  undo: "M5.5 3 2.5 6l3 3m-3-3H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3",
  edit: "m10.5 2.5 3 3-8 8h-3v-3Z",
  copy: "M5.5 5.5h8v8h-8Zm5-3h-8v8",
  external: "M9.5 2.5h4v4m0-4L7.5 8.5M12 10v3.5H2.5V4H6",
  upload: "M8 10.5v-8m-3 3 3-3 3 3m-8.5 5v3h11v-3",
  download: "M8 2.5v8m-3-3 3 3 3-3m-8.5 3v3h11v-3",
  play: "M4.5 3v10l8-5Z",
  arrow: "M3 8h10M9 4l4 4-4 4",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .5 9h7l.5-9",
  moon: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.7 4.7 0 0 0 7 7",
  leave: "M6.5 2.5h-4v11h4M6 8h7.5m-3-3 3 3-3 3",
};
export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
