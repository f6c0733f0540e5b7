import { formatCount, plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import type { Paper } from "../../operations/shapes.ts";
import type { SourceRecord } from "../../works/record.ts";
import { blocks, bullets, clip, fields, hanging, section, table, WIDTH, wrap } from "./layout.ts";
import { minute } from "./receipt.ts";

export function byline({ authors = [], year, venue }: SourceRecord): string {
  const first = authors[0] && `${authors[0]}${authors.length > 1 ? " et al." : ""}`;
  return [first, year, venue && clip(venue, 45)].filter(Boolean).join(" · ");
}

const levelOf = ({ judgement, confidence }: Paper): string =>
  judgement && judgement !== "unsure" ? judgement.replace("-", " ") : confidence;

const titleOf = ({ record, retracted }: Paper): string =>
  `${retracted ? "RETRACTED: " : ""}${record.title ?? "(no title)"}`;

const ACCESS = { open: "open copy", "abstract-only": "abstract only", unknown: "" };

function presentPaper(paper: Paper, digits: number): string {
  const { position, record, facts, access, reason, key } = paper;
  const lead = `${String(position).padStart(digits)}. `;
  const indent = " ".repeat(lead.length);
  const facets = [byline(record), facts.citations !== null && plural(facts.citations, "citation"), ACCESS[access], key];
  return [
    hanging(lead, titleOf(paper)),
    hanging(indent, facets.filter(Boolean).join(" · ")),
    hanging(indent, `[${levelOf(paper)}] ${reason}`),
  ].join("\n");
}

export function presentPapers({ items, total, nextOffset, orderName, warnings }: OutputOf<"listPapers">): string {
  if (total === 0) return "No papers yet: they come from `lumen run` or `lumen import`.";
  const digits = String(items.at(-1)?.position).length;
  return blocks(
    wrap(`${plural(total, "paper")}, sorted by: ${orderName}.`).join("\n"),
    bullets(warnings, "! "),
    ...items.map((paper) => presentPaper(paper, digits)),
    items.some((paper) => levelOf(paper) === "unknown") &&
      "Confidence is unknown until three of these papers are known or judged relevant.",
    nextOffset !== null && `More with --offset ${nextOffset}.`,
  );
}

export function presentPaperInFull(paper: OutputOf<"getPaper">): string {
  const { record, links, facts, records, provenance } = paper;
  const trails = provenance.map(({ question, planVersion, receiptId, purpose, timestamp, source, query }) =>
    fields([
      ["Question", question],
      ["Search", `plan version ${planVersion} → ${receiptId} (${purpose}, ${minute(timestamp)}) → ${source}`],
      ["Query", clip(query, 3 * WIDTH)],
    ]),
  );
  return blocks(
    wrap(titleOf(paper)).join("\n"),
    fields([
      ["From", byline(record)],
      ["Relevance", `[${levelOf(paper)}] ${paper.reason}`],
      ["Rank", `${formatCount(paper.position)} by likely relevance`],
      ["Citations", facts.citations === null ? null : formatCount(facts.citations)],
      ["Access", ACCESS[paper.access] || "unknown"],
      ["Page", links.page],
      ["Open copy", links.openCopy],
      ["Library", links.resolver],
      ["Abstract", record.abstract],
    ]),
    section(
      "Records",
      table(
        ["Key", "Year", "Title"],
        records.map(({ key, record: own }) => [key, String(own.year ?? ""), own.title ?? ""]),
      ),
    ),
    section("How it was found", blocks(...trails)),
  );
}
