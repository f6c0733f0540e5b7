import { escapeUTF8 } from "entities/escape";
import type { Block, WordedReport } from "../document.ts";
import type { Flow } from "../flow/flow.ts";
import { flowAsSvg } from "../flow/svg.ts";
import { ANSWER_NEEDED } from "../formats.ts";
import { xmlText } from "./xml-text.ts";

const STYLE = `body{font:1rem/1.55 Georgia,serif;color:#111;background:#fff;max-width:52rem;margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}
table{border-collapse:collapse;width:100%;margin:1rem 0;font-size:.88rem;border-block:1.5px solid}
th,td{text-align:left;vertical-align:top;padding:.3rem .5rem;border-bottom:1px solid #ccc}th{border-color:#111;overflow-wrap:normal}.n{text-align:right}
caption,figcaption{text-align:left;font-style:italic;font-size:.9rem;padding:.4rem 0}
pre{white-space:pre-wrap;font-size:.82rem;background:#f4f4f4;padding:.6rem}
figure{margin:1.5rem 0}svg{max-width:100%;height:auto}tr,figure{break-inside:avoid}h2,h3{break-after:avoid}`;

const escaped = (text: string): string => escapeUTF8(xmlText(text));
const inline = (text: string): string => escaped(text).replaceAll(ANSWER_NEEDED, "<mark>$&</mark>");

function table({ caption, columns, rows }: Extract<Block, { kind: "table" }>): string {
  const align = (at: number) => (columns[at]?.numeric ? ' class="n"' : "");
  const heads = columns.map(
    ({ title, width }, at) => `<th scope="col" style="width:${width}%"${align(at)}>${escaped(title)}</th>`,
  );
  return [
    `<table>${caption ? `<caption>${escaped(caption)}</caption>` : ""}`,
    `<thead><tr>${heads.join("")}</tr></thead><tbody>`,
    ...rows.map((cells) => `<tr>${cells.map((cell, at) => `<td${align(at)}>${inline(cell)}</td>`).join("")}</tr>`),
    "</tbody></table>",
  ].join("\n");
}

function block(each: Block, flow: Flow): string {
  switch (each.kind) {
    case "heading":
      return `<h3>${escaped(each.text)}</h3>`;
    case "paragraph":
      return `<p>${each.lead ? `<strong>${escaped(each.lead)}</strong> ` : ""}${inline(each.text)}</p>`;
    case "list":
      return `<ul>${each.items.map((item) => `<li>${inline(item)}</li>`).join("\n")}</ul>`;
    case "code":
      return `<pre><code>${escaped(each.text)}</code></pre>`;
    case "flow":
      return `<figure>${flowAsSvg(flow)}<figcaption>${escaped(each.caption)}</figcaption></figure>`;
    case "table":
      return table(each);
  }
}

/** One page that needs no other file and runs no script. */
export const reportAsHtml = ({ title, question, sections, flow }: WordedReport): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>${title}</h1>
<p><strong>Question.</strong> ${escaped(question)}</p>
${sections.flatMap((section) => [`<h2 id="${section.id}">${section.title}</h2>`, ...section.blocks.map((each) => block(each, flow))]).join("\n")}
</main></body>
</html>
`;
