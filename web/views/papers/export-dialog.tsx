import { useMutation } from "@tanstack/react-query";
import type { RecordFormat } from "../../../src/works/formats/write.ts";
import { download } from "../../api/files.ts";
import { useBox } from "../../api/live-box.ts";
import { useSourceName } from "../../api/source-names.ts";
import { useStored } from "../../api/stored.ts";
import { listOf } from "../../messages/language.ts";
import { formatNames, m } from "../../messages/papers.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Form, Select, TextField } from "../../ui/field.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { Warnings } from "../../ui/status.tsx";

const FORMATS: Record<RecordFormat, string> = formatNames;
const isFormat = (name: string): name is RecordFormat => Object.hasOwn(FORMATS, name);
/** No source's id begins so. */
const [ALL, UPDATE, SINCE, EACH] = ["*all", "*update", "*since", "*each"];

export function ExportDialog({ uncertain, onClose }: { uncertain: number; onClose(): void }) {
  const { project, papersFound, databasesSearched } = useBox();
  const nameOf = useSourceName();
  const [format, setFormat] = useStored<RecordFormat>("export-format", "ris");
  const [wanted, setWanted] = useStored(`project:${project}:export`, { which: ALL, since: "", split: "" });
  const { which, since, split } = wanted;
  const field = (name: keyof typeof wanted) => ({
    value: wanted[name],
    onChange: (value: string) => setWanted({ ...wanted, [name]: value }),
  });
  const unsearched = Object.entries(databasesSearched.sources).flatMap(([id, progress]) =>
    progress === "searched" ? [] : nameOf(id),
  );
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
    onSuccess() {
      // A part chosen once must not be taken for the whole next time.
      setWanted(undefined);
      onClose();
    },
  });
  return (
    <Dialog title={m.exportTitle} onClose={onClose}>
      <Form onSubmit={save.mutate}>
        <Warnings
          warnings={[
            ...(unsearched.length > 0 ? [m.exportLacks(listOf(unsearched))] : []),
            ...(uncertain > 0 ? [m.exportUncertain(uncertain)] : []),
          ]}
        />
        <Select
          label={m.format}
          options={FORMATS}
          value={format}
          onChange={(next) => isFormat(next) && setFormat(next)}
        />
        <Select label={m.which} options={choices} {...field("which")} />
        {which === SINCE && <TextField type="date" required label={m.since} {...field("since")} />}
        <TextField type="number" min={1} label={m.splitFiles} hint={m.splitHelp} {...field("split")} />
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
