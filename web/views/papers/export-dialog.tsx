import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { RecordFormat } from "../../../src/works/formats/write.ts";
import { download } from "../../api/files.ts";
import { useBox } from "../../api/live-box.ts";
import { useSourceName } from "../../api/source-names.ts";
import { useStored } from "../../api/stored.ts";
import { formatNames, m } from "../../messages/papers.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Form, Select, TextField } from "../../ui/field.tsx";
import { ErrorNote } from "../../ui/states.tsx";

const FORMATS: Record<RecordFormat, string> = formatNames;
const isFormat = (name: string): name is RecordFormat => Object.hasOwn(FORMATS, name);
/** No source's id begins so. */
const [ALL, UPDATE, SINCE, EACH] = ["*all", "*update", "*since", "*each"];

export function ExportDialog({ onClose }: { onClose(): void }) {
  const { project, papersFound } = useBox();
  const nameOf = useSourceName();
  const [format, setFormat] = useStored<RecordFormat>("export-format", "ris");
  const [which, setWhich] = useState(ALL);
  const [since, setSince] = useState("");
  const [split, setSplit] = useState("");
  const choices = {
    [ALL]: m.allPapers,
    [UPDATE]: m.sinceUpdate,
    [SINCE]: m.sinceDate,
    [EACH]: m.perSource,
    ...Object.fromEntries(Object.keys(papersFound.perSource).map((id) => [id, m.oneSource(nameOf(id))])),
  };
  const scopes = { [ALL]: {}, [UPDATE]: { since: "update" }, [SINCE]: { since }, [EACH]: { perSource: true } };
  const save = useMutation({
    mutationFn: () =>
      download("export", {
        project,
        format,
        split: Number(split) || undefined,
        ...(scopes[which] ?? { source: which }),
      }),
    onSuccess: onClose,
  });
  return (
    <Dialog title={m.exportTitle} onClose={onClose}>
      <Form onSubmit={save.mutate}>
        <Select
          label={m.format}
          options={FORMATS}
          value={format}
          onChange={(next) => isFormat(next) && setFormat(next)}
        />
        <Select label={m.which} options={choices} value={which} onChange={setWhich} />
        {which === SINCE && <TextField type="date" required label={m.since} value={since} onChange={setSince} />}
        <TextField type="number" min={1} label={m.splitFiles} hint={m.splitHelp} value={split} onChange={setSplit} />
        <ErrorNote error={save.error} />
        <div className="row end">
          <Button type="submit" kind="primary" icon="download" busy={save.isPending}>
            {m.download}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
