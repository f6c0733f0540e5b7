import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { m } from "../../messages/papers.ts";
import { useDialog } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/card.tsx";
import { Empty } from "../../ui/states.tsx";
import { Badge } from "../../ui/status.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { ExactClauses, Retractions } from "./checks.tsx";
import { CitationSearch } from "./citation-search.tsx";
import { Duplicates } from "./duplicates.tsx";
import { ExportDialog } from "./export-dialog.tsx";
import { ImportSearch } from "./import-search.tsx";
import { Overlap } from "./overlap.tsx";
import { WithPaper } from "./paper-details.tsx";
import { PaperList } from "./paper-list.tsx";
import { RunProgress } from "./run-progress.tsx";
import { Themes } from "./themes.tsx";
import { UpdateSearch } from "./update-search.tsx";
import "./papers.css";

export function PapersView() {
  const { project, papersFound, running } = useBox();
  const { identified, duplicates, unique, setAside } = papersFound;
  const exporting = useDialog("export");
  const uncertain = useOperation("listUncertainPairs", { project, limit: 1 }).data?.total;
  const ofPapers = (content: ReactNode) =>
    identified > 0 ? (
      <WithPaper>{content}</WithPaper>
    ) : running ? (
      <Empty title={m.papersComing} />
    ) : (
      <Empty title={m.noPapers}>
        <p>{m.noPapersHelp}</p>
        <Link to="/projects/$project" params={{ project }} className="button">
          {t.refine}
        </Link>
      </Empty>
    );
  const actions = identified > 0 && (
    <>
      <span className="hint">
        {m.tally(identified, duplicates, unique)}
        {setAside ? m.setAside(setAside) : null}
      </span>
      <Button kind="primary" icon="download" onClick={exporting.open}>
        {m.export}
      </Button>
    </>
  );
  return (
    <Page title={t.papers} actions={actions}>
      <RunProgress />
      <Tabs
        label={m.parts}
        tabs={[
          { id: "list", name: m.list, content: ofPapers(<PaperList />) },
          { id: "themes", name: m.themes, content: ofPapers(<Themes />) },
          { id: "overlap", name: m.overlap, content: ofPapers(<Overlap />) },
          {
            id: "duplicates",
            name: m.duplicates,
            badge: uncertain ? <Badge tone="warn">{count(uncertain)}</Badge> : null,
            content: ofPapers(<Duplicates />),
          },
          {
            id: "checks",
            name: m.checks,
            content: ofPapers(
              <>
                <Retractions />
                <ExactClauses />
              </>,
            ),
          },
          {
            id: "further",
            name: m.further,
            content: (
              <WithPaper>
                <UpdateSearch />
                <div className="columns">
                  <CitationSearch />
                  <ImportSearch />
                </div>
              </WithPaper>
            ),
          },
        ]}
      />
      {exporting.isOpen && <ExportDialog uncertain={uncertain ?? 0} onClose={exporting.close} />}
    </Page>
  );
}
