import {
  AlignmentType,
  BorderStyle,
  type ITableCellOptions,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  VerticalAlignTable,
  WidthType,
} from "docx";
import { type Arm, armsOf, type BoxLine, FLOW_COLOURS, textOf } from "../flow/boxes.ts";
import type { Flow } from "../flow/flow.ts";
import { xmlText } from "./xml-text.ts";

const WIDTHS = [4200, 620, 4200];
const LINE = { style: BorderStyle.SINGLE, size: 6, color: "000000" };

const cell = (children: Paragraph[], options: Partial<ITableCellOptions> = {}) =>
  new TableCell({ verticalAlign: VerticalAlignTable.CENTER, ...options, children });

const centred = (text: string, size: number, bold = false) =>
  new Paragraph({ style: "Diagram", alignment: AlignmentType.CENTER, children: [new TextRun({ text, size, bold })] });

const sign = (text: string, size = 32) => cell([centred(text, size)]);

const box = (lines: BoxLine[]) =>
  cell(
    lines.map(
      (line) =>
        new Paragraph({
          style: "Diagram",
          text: xmlText(textOf(line)),
          indent: { left: line.indent * 220 + 120, hanging: 120 },
          spacing: { after: 30 },
        }),
    ),
    {
      borders: { top: LINE, bottom: LINE, left: LINE, right: LINE },
      margins: { top: 100, bottom: 80, left: 140, right: 100 },
    },
  );

const gap = () => WIDTHS.map(() => cell([new Paragraph({ style: "Gap", keepNext: true })]));
const blank = () => sign("", 8);

const rowsOf = ({ title, identified, removed, remaining }: Arm, fill: string | undefined): TableCell[][] => [
  gap(),
  [cell([centred(title, 18, true)], { columnSpan: 3, shading: { fill }, margins: { top: 70, bottom: 70 } })],
  gap(),
  [box(identified), sign("→"), box(removed)],
  [sign("↓"), blank(), blank()],
  [box(remaining), blank(), blank()],
];

/** The diagram as boxes of text and not a picture, so that authors can add their screening to it. */
export const flowAsWordTable = (flow: Flow): Table =>
  new Table({
    width: { size: WIDTHS.reduce((a, b) => a + b), type: WidthType.DXA },
    columnWidths: WIDTHS,
    layout: TableLayoutType.FIXED,
    borders: TableBorders.NONE,
    rows: armsOf(flow)
      .flatMap((arm, at) => rowsOf(arm, FLOW_COLOURS.titles[at]))
      .map((children) => new TableRow({ children, cantSplit: true })),
  });
