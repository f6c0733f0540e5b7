import {
  AlignmentType,
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  type IParagraphStyleOptions,
  LevelFormat,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { oneLine } from "../../works/formats/plain-text.ts";
import type { Block, WordedReport } from "../document.ts";
import type { Flow } from "../flow/flow.ts";
import { ANSWER_NEEDED } from "../formats.ts";
import { flowAsWordTable } from "./word-flow.ts";
import { xmlText } from "./xml-text.ts";

/** A4 less its margins, in twentieths of a point. */
const TEXT_WIDTH = 11_906 - 2 * 1440;

const runs = (text: string, bold?: boolean): TextRun[] =>
  xmlText(oneLine(text))
    .split(ANSWER_NEEDED)
    .flatMap((part, at) => [
      ...(at > 0 ? [new TextRun({ text: ANSWER_NEEDED, bold: true, shading: { fill: "FFF2A8" } })] : []),
      new TextRun({ text: part, bold }),
    ]);

const rule = (size: number, color = "000000") => ({ style: BorderStyle.SINGLE, size, color });

/** Rows of a table this short stay on one page. */
const MOST_UNBROKEN_ROWS = 8;

function table({ caption, columns, rows }: Extract<Block, { kind: "table" }>): (Paragraph | Table)[] {
  const total = columns.reduce((sum, { width }) => sum + width, 0);
  const widths = columns.map(({ width }) => Math.floor((TEXT_WIDTH * width) / total));
  const row = (cells: string[], index: number) =>
    new TableRow({
      tableHeader: index === 0 || undefined,
      cantSplit: cells.join().length < 1500,
      children: cells.map((cell, at) => {
        const text = new Paragraph({
          style: "TableText",
          alignment: columns[at]?.numeric ? AlignmentType.RIGHT : undefined,
          keepNext: index === 0 || (rows.length <= MOST_UNBROKEN_ROWS && index < rows.length),
          children: runs(cell, index === 0),
        });
        const borders = { bottom: index === 0 || index === rows.length ? rule(6) : rule(2, "BFBFBF") };
        return new TableCell({ children: [text], borders, width: { size: widths[at] ?? 0, type: WidthType.DXA } });
      }),
    });
  return [
    ...(caption ? [new Paragraph({ style: "Caption", keepNext: true, children: runs(caption) })] : []),
    new Table({
      width: { size: TEXT_WIDTH, type: WidthType.DXA },
      columnWidths: widths,
      layout: TableLayoutType.FIXED,
      borders: { ...TableBorders.NONE, top: rule(6), bottom: rule(6) },
      margins: { top: 40, bottom: 40, left: 70, right: 70 },
      rows: [columns.map(({ title }) => title), ...rows].map(row),
    }),
    new Paragraph({ style: "Gap" }),
  ];
}

function block(each: Block, flow: Flow): Paragraph | (Paragraph | Table)[] {
  switch (each.kind) {
    case "heading":
      return new Paragraph({ heading: HeadingLevel.HEADING_2, children: runs(each.text) });
    case "paragraph": {
      const lead = each.lead ? [new TextRun({ text: `${each.lead} `, bold: true })] : [];
      const introduces = each.text === "" || each.text.endsWith(":");
      return new Paragraph({
        style: each.text ? "BodyText" : "Label",
        keepNext: introduces,
        children: [...lead, ...runs(each.text)],
      });
    }
    case "list":
      return each.items.map(
        (item) =>
          new Paragraph({ style: "ListItem", numbering: { reference: "bullets", level: 0 }, children: runs(item) }),
      );
    case "code": {
      const lines = each.text
        .split(/\r\n?|\n/)
        .map((line, at) => new TextRun({ text: xmlText(line), break: at > 0 ? 1 : 0 }));
      return new Paragraph({ style: "Strategy", children: lines });
    }
    case "flow":
      return [flowAsWordTable(flow), new Paragraph({ style: "Caption", children: runs(each.caption) })];
    case "table":
      return table(each);
  }
}

const style = (id: string, name: string, rest: Omit<IParagraphStyleOptions, "id">) => ({
  id,
  name,
  basedOn: "Normal",
  ...rest,
});
const heading = (size: number, before: number, outlineLevel?: number) => ({
  run: { size, bold: true, color: "000000" },
  paragraph: { spacing: { before, after: 120 }, keepNext: true, outlineLevel },
});

const STYLES = {
  default: {
    document: { run: { font: "Times New Roman", size: 22, language: { value: "en-GB" } } },
    title: heading(34, 0),
    heading1: heading(28, 340, 0),
    heading2: heading(24, 320, 1),
  },
  paragraphStyles: [
    { id: "Normal", name: "Normal", quickFormat: true },
    style("BodyText", "Body Text", { paragraph: { spacing: { after: 120, line: 276 } } }),
    style("Label", "Label", { run: { size: 20 }, paragraph: { spacing: { before: 120, after: 60 } } }),
    style("ListItem", "List Bullet", { paragraph: { spacing: { after: 70, line: 264 } } }),
    style("TableText", "Table Text", { run: { size: 19 } }),
    style("Diagram", "Diagram", { run: { font: "Arial", size: 18 }, paragraph: { keepNext: true } }),
    style("Caption", "caption", {
      run: { size: 20, italics: true },
      paragraph: { spacing: { before: 100, after: 80 } },
    }),
    style("Gap", "Gap", { run: { size: 14 } }),
    style("Strategy", "Strategy", {
      run: { font: "Courier New", size: 17, noProof: true },
      paragraph: { spacing: { after: 160 }, shading: { fill: "F2F2F2" } },
    }),
  ],
};

export function reportAsWord({ title, question, sections, flow }: WordedReport): Promise<Uint8Array> {
  const pageNumber = new Paragraph({
    alignment: AlignmentType.CENTER,
    children: [new TextRun({ children: [PageNumber.CURRENT], size: 18 })],
  });
  const bullet = {
    level: 0,
    format: LevelFormat.BULLET,
    text: "•",
    style: { paragraph: { indent: { left: 400, hanging: 260 } } },
  };
  const blocks = (all: Block[]) => all.flatMap((each) => block(each, flow));
  const children = [
    new Paragraph({ heading: HeadingLevel.TITLE, text: title }),
    ...blocks([{ kind: "paragraph", lead: "Question.", text: question }]),
    ...sections.flatMap((section) => [
      new Paragraph({
        heading: HeadingLevel.HEADING_1,
        text: section.title,
        pageBreakBefore: section.id === "appendix",
      }),
      ...blocks(section.blocks),
    ]),
  ];
  return Packer.toBuffer(
    new Document({
      title,
      creator: "Lumen",
      lastModifiedBy: "Lumen",
      styles: STYLES,
      numbering: { config: [{ reference: "bullets", levels: [bullet] }] },
      sections: [{ footers: { default: new Footer({ children: [pageNumber] }) }, children }],
    }),
  );
}
