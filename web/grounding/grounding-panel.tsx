import "./grounding.css";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { BoxField } from "../../src/review/grounding/box.ts";
import { call } from "../api/client.ts";
import { useBox } from "../api/live-box.ts";
import { useSourceName } from "../api/source-names.ts";
import { stageNames, t } from "../messages/common.ts";
import { g } from "../messages/grounding.ts";
import { count } from "../messages/language.ts";
import { useAddress, useDialog } from "../shell/address.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ReceiptDetails, ReceiptSummary } from "../ui/receipt.tsx";
import { ErrorNote } from "../ui/states.tsx";
import { StatusMark } from "../ui/status.tsx";
import { ApproveDialog } from "./approve-dialog.tsx";
import { EditBoxDialog } from "./edit-box-dialog.tsx";
import { NextAction } from "./next-action.tsx";

function Part({
  field,
  title,
  figure,
  children,
}: {
  field?: BoxField;
  title: string;
  figure?: string;
  children?: ReactNode;
}) {
  const { changed } = useBox();
  return (
    <div className="part stack tight" data-field={field}>
      <div className="row">
        <h3 className="eyebrow">{title}</h3>
        {field && changed.includes(field) && (
          <span className="delta" role="img" aria-label={g.changed} title={g.changed}>
            Δ
          </span>
        )}
        {figure && <strong className="number grow">{figure}</strong>}
      </div>
      {children}
    </div>
  );
}

const ListPart = ({ field, title, items }: { field: BoxField; title: string; items: string[] }) => (
  <Part field={field} title={title}>
    {items.length === 0 ? (
      <p className="hint">{t.none}</p>
    ) : (
      <ul>
        {[...new Set(items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    )}
  </Part>
);

function Tools({ onEdit }: { onEdit(): void }) {
  const { project, canUndo, canRedo, seq } = useBox();
  const step = useMutation({ mutationFn: (direction: "undo" | "redo") => call(direction, { project }) });
  const told = step.data && step.data.box.seq >= seq ? step.data.summary : undefined;
  return (
    <div className="tools">
      <div className="row">
        <h2 className="grow">{g.panel}</h2>
        <Button kind="quiet" small icon="undo" label={g.undo} disabled={!canUndo} onClick={() => step.mutate("undo")} />
        <Button kind="quiet" small icon="redo" label={g.redo} disabled={!canRedo} onClick={() => step.mutate("redo")} />
        <Button kind="quiet" small icon="edit" label={g.editBox} onClick={onEdit} />
      </div>
      <p className="hint" role="status">
        {told}
      </p>
      <ErrorNote error={step.error} />
    </div>
  );
}

export function GroundingPanel() {
  const box = useBox();
  const nameOf = useSourceName();
  const [{ approve }, setAddress] = useAddress();
  const [editing, receipt] = [useDialog("box"), useDialog("receipt")];
  const [unfolded, setUnfolded] = useState(false);

  const { papersFound: found, databasesSearched: searched, latestReceipt } = box;
  const stages = Object.keys(stageNames);

  return (
    <aside className="grounding" aria-label={g.panel}>
      <Tools onEdit={editing.open} />
      <Part field="researchQuestion" title={g.question}>
        <p className="question">{box.researchQuestion}</p>
      </Part>
      <Part field="stage" title={g.stage} figure={`${stageNames[box.stage]} ${box.stagePosition}`}>
        <div className="stages">
          {stages.map((stage, index) => (
            <span key={stage} className={index <= stages.indexOf(box.stage) ? "reached" : undefined} />
          ))}
        </div>
      </Part>
      <Part field="nextAction" title={g.nextAction}>
        <NextAction />
      </Part>
      <div className="unfold">
        <Button
          kind="quiet"
          small
          icon={unfolded ? "minus" : "plus"}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {g.showAll}
        </Button>
      </div>
      <div className={unfolded ? undefined : "folded"}>
        <Part field="papersFound" title={g.papersFound} figure={count(found.unique)}>
          {found.identified > 0 && (
            <p className="hint">
              {g.arithmetic(found.identified, found.duplicates)}
              {found.setAside ? g.setAside(found.setAside) : null}
            </p>
          )}
        </Part>
        <Part field="databasesSearched" title={g.sourcesSearched} figure={`${searched.searched}/${searched.planned}`}>
          {Object.entries(searched.sources).map(([source, status]) => (
            <div key={source} className="row">
              <span className="grow one-line" title={nameOf(source)}>
                {nameOf(source)}
              </span>
              {source in found.perSource && <span className="hint">{count(found.perSource[source])}</span>}
              <StatusMark status={status} />
            </div>
          ))}
        </Part>
        {box.currentFilters.length > 0 && (
          <ListPart field="currentFilters" title={t.filters} items={box.currentFilters} />
        )}
        <ListPart field="searchAssumptions" title={g.assumptions} items={box.searchAssumptions} />
        <ListPart field="openQuestions" title={g.openQuestions} items={box.openQuestions} />
      </div>
      {latestReceipt && (
        <div className={`part latest stack tight${unfolded ? "" : " folded"}`}>
          <div className="row between">
            <h3 className="eyebrow">{g.latestReceipt}</h3>
            <Button kind="quiet" small onClick={receipt.open}>
              {g.wholeReceipt}
            </Button>
          </div>
          <ReceiptSummary receipt={latestReceipt} />
        </div>
      )}
      {editing.isOpen && <EditBoxDialog onClose={editing.close} />}
      {receipt.isOpen && latestReceipt && (
        <Dialog title={g.latestReceipt} wide onClose={receipt.close}>
          <ReceiptDetails receipt={latestReceipt} />
        </Dialog>
      )}
      {approve && (
        <ApproveDialog wanted={approve} onClose={() => setAddress({ approve: undefined }, { replace: true })} />
      )}
    </aside>
  );
}
