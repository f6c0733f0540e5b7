import { inEnglish } from "../base/phrase.ts";
import { archiveOf, type Download } from "../files/download.ts";
import type { Project } from "../review/project/project.ts";
import { countedSearches } from "../review/search/counted-searches.ts";
import { printableJson } from "../works/formats/plain-text.ts";
import { tally } from "./flow/flow.ts";
import type { ReportFormat } from "./formats.ts";
import { reportAsMarkdown } from "./render/markdown.ts";
import { buildReport } from "./report.ts";
import { searchRecords } from "./search-records.ts";

async function* each<Item>(...items: Item[]): AsyncGenerator<Item> {
  yield* items;
}

const file = (fileName: string, mediaType: string, content: string | Uint8Array): Download => ({
  fileName,
  mediaType,
  chunks: each(content),
});

const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

export async function exportReport(project: Project, format: ReportFormat, source?: string): Promise<Download> {
  const [report, diagram] = [`${project.id}-search-report`, `${project.id}-flow`];
  const worded = async () => inEnglish(await buildReport(project));
  const flow = async () => inEnglish((await tally(project, await countedSearches(project))).flow);
  switch (format) {
    case "prisma-s":
      return file(`${report}.md`, "text/markdown", reportAsMarkdown(await worded()));
    case "prisma-s-html":
      return file(`${report}.html`, "text/html", (await import("./render/html.ts")).reportAsHtml(await worded()));
    case "prisma-s-docx":
      return file(`${report}.docx`, WORD, await (await import("./render/word.ts")).reportAsWord(await worded()));
    case "flow-svg":
      return file(`${diagram}.svg`, "image/svg+xml", (await import("./flow/svg.ts")).flowAsSvg(await flow()));
    case "flow-csv":
      return file(`${diagram}.csv`, "text/csv", (await import("./flow/csv.ts")).flowAsCsv(await flow()));
    case "search-record": {
      const files = (await searchRecords(project, source)).map(({ fileName, record }) =>
        file(fileName, "application/json", `${printableJson(record, 2)}\n`),
      );
      const [only, second] = files;
      return only && !second && source !== undefined ? only : archiveOf(`${project.id}-search-records`, each(...files));
    }
  }
}
