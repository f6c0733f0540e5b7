import { escapeMarkdown, guardLineStart } from "../../text/markdown.ts";
import { oneLine } from "../../works/formats/plain-text.ts";
import type { Block, WordedReport } from "../document.ts";
import { armsOf, textOf } from "../flow/boxes.ts";
import type { Flow } from "../flow/flow.ts";
import { ANSWER_NEEDED } from "../formats.ts";
import { sentences } from "../prose.ts";
import { xmlText } from "./xml-text.ts";

const inline = (text: string): string => text.split(ANSWER_NEEDED).map(escapeMarkdown).join(`**\\${ANSWER_NEEDED}**`);

const line = (text: string): string => guardLineStart(oneLine(inline(text)));

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${xmlText(text.replace(/\r\n?/g, "\n"))}\n${fence}`;
}

const flowAsLists = (flow: Flow): string[] =>
  armsOf(flow).flatMap(({ title, identified, removed, remaining }) => [
    `**${title}**`,
    [...identified, ...removed, ...remaining]
      .map((each) => `${"  ".repeat(each.indent)}- ${line(textOf(each))}`)
      .join("\n"),
  ]);

function block(each: Block, flow: Flow): string | string[] {
  switch (each.kind) {
    case "heading":
      return `### ${line(each.text)}`;
    case "paragraph":
      return sentences(each.lead && `**${line(each.lead)}**`, line(each.text));
    case "list":
      return each.items.map((item) => `- ${line(item)}`).join("\n");
    case "code":
      return fenced(each.text);
    case "flow":
      return [`*${line(each.caption)}*`, ...flowAsLists(flow)];
    case "table": {
      const rows = [
        each.columns.map(({ title }) => title),
        each.columns.map(({ numeric }) => (numeric ? "--:" : "---")),
        ...each.rows.map((cells) => cells.map((cell) => oneLine(inline(cell)))),
      ];
      return [...(each.caption ? [`*${line(each.caption)}*`] : []), rows.map(row).join("\n")];
    }
  }
}

export const reportAsMarkdown = ({ title, question, sections, flow }: WordedReport): string =>
  `${[
    `# ${title}`,
    `**Question.** ${line(question)}`,
    ...sections.flatMap((section) => [`## ${section.title}`, ...section.blocks.flatMap((each) => block(each, flow))]),
  ].join("\n\n")}\n`;
