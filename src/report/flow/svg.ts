import { escapeUTF8 } from "entities/escape";
import { xmlText } from "../render/xml-text.ts";
import { armsOf, type BoxLine, FLOW_COLOURS, textOf } from "./boxes.ts";
import type { Flow } from "./flow.ts";

const [FONT, LEADING, PADDING, INDENT, HANG] = [13, 18, 11, 12, 7];
const [BOX, GAP, STAGE, MARGIN, TITLE] = [286, 34, 30, 10, 32];
const ARM = 2 * BOX + GAP;

/** In ems, a little over Arial's, since the reader's font cannot be measured here. */
function widthOf(text: string): number {
  let ems = 0;
  for (const letter of text) {
    if (/[ \u00a0ijlt.,:;()'f]/.test(letter)) ems += 0.31;
    else if (/[MWmw@%\u2e80-\u{10ffff}]/u.test(letter)) ems += 1;
    else ems += /\p{Lu}/u.test(letter) ? 0.74 : 0.57;
  }
  return ems * FONT;
}

function wrap(text: string, width: number): string[] {
  const pieces = text.split(/(?<= )/).flatMap((word) => (widthOf(word) > width ? [...word] : word));
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && widthOf(line + piece.trimEnd()) > width) {
      lines.push(line.trimEnd());
      line = "";
    }
    line += piece;
  }
  return [...lines, line];
}

const rowsOf = (lines: BoxLine[]) =>
  lines.flatMap((line) => {
    const indent = line.indent * INDENT;
    return wrap(xmlText(textOf(line)), BOX - 2 * PADDING - indent - HANG).map((text, at) => ({
      text,
      indent: indent + (at > 0 ? HANG : 0),
    }));
  });

const heightOf = (boxes: BoxLine[][]): number =>
  Math.max(...boxes.map((lines) => rowsOf(lines).length)) * LEADING + 2 * PADDING;

function box(lines: BoxLine[], x: number, y: number, height: number): string {
  const rows = rowsOf(lines);
  const top = y + (height - rows.length * LEADING) / 2 + FONT;
  const texts = rows.map(
    ({ text, indent }, at) => `<text x="${x + PADDING + indent}" y="${top + at * LEADING}">${escapeUTF8(text)}</text>`,
  );
  return [`<rect x="${x}" y="${y}" width="${BOX}" height="${height}" fill="#fff" stroke="#000"/>`, ...texts].join("\n");
}

/** A rounded label about its centre, turned by `angle`. */
const band = (text: string, x: number, y: number, length: number, colour: string, angle = 0): string =>
  `<g transform="translate(${x} ${y}) rotate(${angle})"><rect x="${-length / 2}" y="${-STAGE / 2}" width="${length}" height="${STAGE}" rx="8" fill="#${colour}"/><text y="4.5" text-anchor="middle" font-weight="bold">${text}</text></g>`;

// A path and no marker, because Word and some publishers' tools drop markers.
const arrow = (x: number, y: number, angle: number): string =>
  `<path transform="translate(${x} ${y}) rotate(${angle})" d="M0 0H${GAP - 9}m0 -4l8 4l-8 4z" stroke="#000"/>`;

/** One image that needs no other file. */
export function flowAsSvg(flow: Flow): string {
  const arms = armsOf(flow);
  const upperY = MARGIN + TITLE + 12;
  const upper = Math.max(110, heightOf(arms.flatMap(({ identified, removed }) => [identified, removed])));
  const lowerY = upperY + upper + GAP;
  const lower = 84;
  const left = MARGIN + STAGE + 14;
  const [width, height] = [left + arms.length * (ARM + GAP) - GAP + MARGIN, lowerY + lower + MARGIN];
  const shapes = arms.flatMap((arm, at) => {
    const x = left + at * (ARM + GAP);
    return [
      band(arm.title, x + ARM / 2, MARGIN + TITLE / 2, ARM, FLOW_COLOURS.titles[at] ?? ""),
      box(arm.identified, x, upperY, upper),
      arrow(x + BOX, upperY + upper / 2, 0),
      box(arm.removed, x + BOX + GAP, upperY, upper),
      arrow(x + BOX / 2, upperY + upper, 90),
      box(arm.remaining, x, lowerY, lower),
    ];
  });
  const described = arms.flatMap((arm) => [...arm.identified, ...arm.removed, ...arm.remaining]).map(textOf);
  return `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Arial, Helvetica, sans-serif" font-size="${FONT}">
<title>PRISMA 2020 flow diagram: identification of studies</title>
<desc>${escapeUTF8(xmlText(described.join(" ")))}</desc>
<rect width="${width}" height="${height}" fill="#fff"/>
${band("Identification", MARGIN + STAGE / 2, upperY + upper / 2, upper, FLOW_COLOURS.stage, -90)}
${band("Screening", MARGIN + STAGE / 2, lowerY + lower / 2, lower, FLOW_COLOURS.stage, -90)}
${shapes.join("\n")}
</svg>
`;
}
