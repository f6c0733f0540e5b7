import { printableJson } from "../../works/formats/plain-text.ts";
import type { WordedBrief } from "../brief.ts";
import type { BriefFormat } from "../request.ts";
import { briefAsHtml } from "./html.ts";
import { briefAsMarkdown } from "./markdown.ts";

export const FILE_TYPES = {
  markdown: { extension: "md", mediaType: "text/markdown; charset=utf-8", render: briefAsMarkdown },
  html: { extension: "html", mediaType: "text/html; charset=utf-8", render: briefAsHtml },
  json: {
    extension: "json",
    mediaType: "application/json",
    render: (brief: WordedBrief) => `${printableJson(brief, 2)}\n`,
  },
};

/** A brief as a document in the language of its question. */
export const renderBrief = (brief: WordedBrief, format: BriefFormat = "markdown"): string =>
  FILE_TYPES[format].render(brief);
