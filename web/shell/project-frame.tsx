import { Link, Outlet, useParams } from "@tanstack/react-router";
import { BoxContext, useLiveBox } from "../api/live-box.ts";
import { GroundingPanel } from "../grounding/grounding-panel.tsx";
import { t } from "../messages/common.ts";
import { Page } from "../ui/card.tsx";
import { ErrorNote, Loading } from "../ui/states.tsx";
import { Note } from "../ui/status.tsx";

export function ProjectFrame() {
  const { project } = useParams({ from: "/projects/$project" });
  const { box, connected, error } = useLiveBox(project);
  const connection = !connected && (
    <Note tone="warn" role="status">
      {t.reconnecting}
    </Note>
  );
  if (!box) {
    return (
      <main id="content" className="alone">
        <Page title={project}>
          {error ? <ErrorNote error={error} /> : connection || <Loading />}
          {error ? <Link to="/">{t.toProjects}</Link> : null}
        </Page>
      </main>
    );
  }
  return (
    <BoxContext value={box}>
      <div className="workspace">
        <GroundingPanel />
        <main id="content">
          {connection && <div className="connection">{connection}</div>}
          <Outlet />
        </main>
      </div>
    </BoxContext>
  );
}
