import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { m } from "../../messages/papers.ts";
import { Card } from "../../ui/card.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Badge } from "../../ui/status.tsx";
import { PaperLinks } from "./paper-links.tsx";

export function Themes() {
  const { project, papersFound } = useBox();
  return (
    <Loaded query={useOperation("listThemes", { project })}>
      {({ counted, themes }) => (
        <>
          <p className="hint">{`${m.themesHelp} ${counted < papersFound.unique ? m.ofSample(counted) : m.ofAll(counted)}`}</p>
          {themes.length === 0 && <Empty title={m.noThemes} />}
          <div className="columns themes">
            {themes.map(({ label, terms, papers, thin, examples }) => (
              <Card
                key={label}
                title={label}
                actions={
                  <>
                    {thin && <Badge tone="warn">{m.thin}</Badge>}
                    <Badge>{m.papers(papers)}</Badge>
                  </>
                }
              >
                <p className="hint">{terms.join(" · ")}</p>
                <PaperLinks papers={examples.map(({ id, ...rest }) => ({ key: id, ...rest }))} />
              </Card>
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}
