// biome-ignore-all lint/suspicious/noArrayIndexKey: a report's blocks, rows and cells have only their places
import { Link } from "@tanstack/react-router";
import type { Report } from "../../../src/operations/shapes.ts";
import type { Block } from "../../../src/report/document.ts";
import type * as formats from "../../../src/report/formats.ts";
import { m } from "../../messages/audit.ts";
import { Card } from "../../ui/card.tsx";
import { Note } from "../../ui/status.tsx";
import { Table } from "../../ui/table.tsx";
import { Code } from "../../ui/text.tsx";
import { ProjectFiles, REPORT_FORMATS } from "./files.tsx";
import { FlowDiagram } from "./flow-diagram.tsx";

const ANSWER_NEEDED: typeof formats.ANSWER_NEEDED = "[Answer needed]";

const marked = (text: string) =>
  text
    .split(ANSWER_NEEDED)
    .flatMap((piece, index) => (index === 0 ? piece : [<mark key={index}>{ANSWER_NEEDED}</mark>, piece]));

function ReportBlock({ block, flow }: { block: Block; flow: Report["flow"] }) {
  switch (block.kind) {
    case "heading":
      return <h4>{block.text}</h4>;
    case "paragraph":
      return (
        <p>
          {block.lead && <strong>{block.lead} </strong>}
          {marked(block.text)}
        </p>
      );
    case "list":
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>{marked(item)}</li>
          ))}
        </ul>
      );
    case "code":
      return <Code>{block.text}</Code>;
    case "table":
      return (
        <>
          {block.caption && <p className="hint">{block.caption}</p>}
          <Table columns={block.columns.map(({ title, numeric }) => (numeric ? { number: title } : title))}>
            {block.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} className={block.columns[column]?.numeric ? "number" : undefined}>
                    {marked(cell)}
                  </td>
                ))}
              </tr>
            ))}
          </Table>
        </>
      );
    case "flow":
      return (
        <>
          <FlowDiagram flow={flow} />
          <p className="hint">{block.caption}</p>
        </>
      );
  }
}

export function ReportText({ question, sections, unanswered, flow }: Report) {
  return (
    <>
      {unanswered.length > 0 && (
        <Note tone="warn">
          <p>
            {m.unanswered(unanswered.length)}{" "}
            <Link to="." search={{ tab: "checklist" }}>
              {m.answerThem}
            </Link>
          </p>
        </Note>
      )}
      <Card title={m.reportFiles} actions={<ProjectFiles formats={REPORT_FORMATS} />}>
        <p className="hint">{m.inEnglish}</p>
        <article className="stack report" lang="en">
          <p className="lead">{question}</p>
          {sections.map(({ id, title: heading, blocks }) => (
            <section key={id} className="stack">
              <h3>{heading}</h3>
              {blocks.map((block, index) => (
                <ReportBlock key={index} block={block} flow={flow} />
              ))}
            </section>
          ))}
        </article>
      </Card>
    </>
  );
}
