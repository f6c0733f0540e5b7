import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Report } from "../../../src/operations/shapes.ts";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { biasNames, m, routeNames } from "../../messages/audit.ts";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { Card, Page } from "../../ui/card.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Badge } from "../../ui/status.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { VerifyBundle } from "../../ui/verify-bundle.tsx";
import { Checklist } from "./checklist.tsx";
import { AllFiles, FLOW_FORMATS, ProjectFiles } from "./files.tsx";
import { FlowDiagram } from "./flow-diagram.tsx";
import { ReportText } from "./report-text.tsx";
import { Timeline } from "./timeline.tsx";
import "./audit.css";

function Bias({ bias }: Report) {
  const { project } = useBox();
  return (
    <>
      <p className="hint">{m.biasHelp}</p>
      {bias.length === 0 ? (
        <Empty title={m.noBias} />
      ) : (
        <ul className="plain card divided">
          {bias.map(({ kind, message, remedy }) => (
            <li key={message} className="stack tight">
              <div>
                <Badge tone="warn" icon="warning">
                  {biasNames[kind]}
                </Badge>
              </div>
              <p>{message}</p>
              <p className="hint">{remedy}</p>
              {kind === "citation" && (
                <div>
                  <Link to="/projects/$project/papers" params={{ project }} search={{ tab: "further" }}>
                    {routeNames.citations}
                  </Link>
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function AuditView() {
  const report = useOperation("getReport", { project: useBox().project });
  const ofReport = (show: (loaded: Report) => ReactNode) => <Loaded query={report}>{show}</Loaded>;
  const toSee = (items: readonly unknown[] = []) =>
    items.length > 0 && <Badge tone="warn">{count(items.length)}</Badge>;
  return (
    <Page title={t.audit}>
      <Tabs
        label={m.parts}
        tabs={[
          { id: "timeline", name: m.timeline, content: <Timeline /> },
          {
            id: "flow",
            name: m.flow,
            content: ofReport(({ flow }) => (
              <Card title={m.flowTitle} actions={<ProjectFiles formats={FLOW_FORMATS} />}>
                <FlowDiagram flow={flow} />
                <p className="hint">{m.flowHelp}</p>
              </Card>
            )),
          },
          {
            id: "checklist",
            name: m.checklist,
            badge: toSee(report.data?.unanswered),
            content: ofReport((loaded) => <Checklist {...loaded} />),
          },
          {
            id: "bias",
            name: m.bias,
            badge: toSee(report.data?.bias),
            content: ofReport((loaded) => <Bias {...loaded} />),
          },
          { id: "report", name: m.report, content: ofReport((loaded) => <ReportText {...loaded} />) },
          {
            id: "downloads",
            name: m.files,
            content: (
              <>
                <AllFiles />
                <VerifyBundle />
              </>
            ),
          },
        ]}
      />
    </Page>
  );
}
