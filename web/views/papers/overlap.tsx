import { Link } from "@tanstack/react-router";
import type { Overlap as Counts } from "../../../src/works/dedupe/overlap.ts";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { m } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Card } from "../../ui/card.tsx";
import { Paged, usePaging } from "../../ui/paged.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { PaperLinks } from "./paper-links.tsx";

function Contributions({ sources }: Counts) {
  const nameOf = useSourceName();
  const most = Math.max(...sources.map(({ works }) => works));
  const legend = (
    <span className="row hint">
      <span className="swatch alone" />
      {m.alone}
      <span className="swatch" />
      {m.alsoElsewhere}
    </span>
  );
  return (
    <Card flush title={m.eachSource} actions={legend}>
      <Table columns={[lists.source, { number: lists.records }, { number: m.works }, { number: m.alone }, null]}>
        {sources.map(({ source, records, works, alone }) => (
          <tr key={source}>
            <th scope="row">{nameOf(source)}</th>
            <td className="number">{count(records)}</td>
            <td className="number">{count(works)}</td>
            <td className="number">
              {alone === 0 ? (
                count(alone)
              ) : (
                <Link to="." search={{ tab: "overlap", only: source }} title={m.foundOnlyBy(nameOf(source))}>
                  {count(alone)}
                </Link>
              )}
            </td>
            <td className="share">
              <span className="swatch alone" style={{ width: `${(100 * alone) / most}%` }} />
              <span className="swatch" style={{ width: `${(100 * (works - alone)) / most}%` }} />
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function InCommon({ sources, shared }: Counts) {
  const nameOf = useSourceName();
  const most = Math.max(1, ...shared.map(({ works }) => works));
  function cell(a: string, b: string) {
    const works = shared.find(({ sources: both }) => both.includes(a) && both.includes(b))?.works ?? 0;
    const background = `color-mix(in srgb, var(--accent) ${(30 * works) / most}%, transparent)`;
    return (
      <td key={b} className="number in-common" style={a === b ? undefined : { background }}>
        {a === b ? "–" : count(works)}
      </td>
    );
  }
  return (
    <Card id="in-common" flush title={m.inCommon}>
      <Table columns={[lists.source, ...sources.map(({ source }) => ({ number: nameOf(source) }))]}>
        {sources.map(({ source }) => (
          <tr key={source}>
            <th scope="row">{nameOf(source)}</th>
            {sources.map((other) => cell(source, other.source))}
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function FoundAlone({ source }: { source: string }) {
  const paging = usePaging(20);
  const query = useOperation("listWorks", { project: useBox().project, onlyIn: source, ...paging });
  return (
    <Card title={m.foundOnlyBy(useSourceName()(source))}>
      <Paged query={query} paging={paging} empty={<p>{t.none}</p>}>
        {(works) => <PaperLinks papers={works.map(({ id, record }) => ({ ...record, key: id }))} />}
      </Paged>
    </Card>
  );
}

export function Overlap() {
  const [{ only }] = useAddress();
  return (
    <Loaded query={useOperation("summariseDuplicates", { project: useBox().project })}>
      {(counts) => (
        <>
          <Contributions {...counts} />
          {only && <FoundAlone source={only} />}
          {counts.sources.length > 1 && <InCommon {...counts} />}
        </>
      )}
    </Loaded>
  );
}
