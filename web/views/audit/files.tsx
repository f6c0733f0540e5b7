import type { ReactNode } from "react";
import type { InputOf } from "../../../src/operations/catalogue.ts";
import { download } from "../../api/files.ts";
import { useBox } from "../../api/live-box.ts";
import { m } from "../../messages/audit.ts";
import { Downloads } from "../../ui/downloads.tsx";

type Format = InputOf<"export">["format"];

export const REPORT_FORMATS = { "prisma-s-docx": "Word", "prisma-s-html": "HTML", "prisma-s": "Markdown" };
export const FLOW_FORMATS = { "flow-svg": "SVG", "flow-csv": "CSV" };

export function ProjectFiles<Some extends Format>({ formats, full }: { formats: Record<Some, string>; full?: true }) {
  const { project } = useBox();
  return <Downloads formats={formats} save={(format) => download("export", { project, format, full })} />;
}

const Offer = ({ name, help, children }: { name: string; help: string; children: ReactNode }) => (
  <li className="row between">
    <div>
      <strong>{name}</strong>
      <p className="hint">{help}</p>
    </div>
    {children}
  </li>
);

export const AllFiles = () => (
  <ul className="plain card divided">
    <Offer name={m.reportFiles} help={m.reportFilesHelp}>
      <ProjectFiles formats={REPORT_FORMATS} />
    </Offer>
    <Offer name={m.flow} help={m.flowFilesHelp}>
      <ProjectFiles formats={FLOW_FORMATS} />
    </Offer>
    <Offer name={m.searchRecords} help={m.searchRecordsHelp}>
      <ProjectFiles formats={{ "search-record": "JSON" }} />
    </Offer>
    <Offer name={m.journal} help={m.journalHelp}>
      <ProjectFiles formats={{ ndjson: "NDJSON" }} />
    </Offer>
    <Offer name={m.bundle} help={m.bundleHelp}>
      <ProjectFiles formats={{ bundle: m.bundle }} />
    </Offer>
    <Offer name={m.fullBundle} help={m.fullBundleHelp}>
      <ProjectFiles full formats={{ bundle: m.fullBundle }} />
    </Offer>
  </ul>
);
