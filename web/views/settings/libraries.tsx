import { useMutation } from "@tanstack/react-query";
import { call } from "../../api/client.ts";
import { upload } from "../../api/files.ts";
import { useJob } from "../../api/jobs.ts";
import { queryClient, useOperation } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { count } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { m } from "../../messages/settings.ts";
import { Card } from "../../ui/card.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { FileDrop, TextField } from "../../ui/field.tsx";
import { FileProblems } from "../../ui/file-problems.tsx";
import { hyphenated } from "../../ui/lines.ts";
import { Empty, ErrorNote, JobProgress, Loaded } from "../../ui/states.tsx";
import { Note } from "../../ui/status.tsx";
import { Table } from "../../ui/table.tsx";

const ENGINE_NAMES = { sqlite: "SQLite", opensearch: "OpenSearch" };

const nameAfter = (file: File | undefined): string =>
  (file?.name.split(".")[0]?.match(/[\p{L}\p{N}]+/gu) ?? ["library"]).join("-").slice(0, 50);

const forgetSources = () => queryClient.invalidateQueries({ queryKey: ["listSources"] });

function AddRecords() {
  const [name, setName] = useStored("library-name", "");
  const job = useJob("addLibrary");
  const send = useMutation({
    async mutationFn(chosen: File[]) {
      const files = await Promise.all(chosen.map(upload));
      if (await job.start({ name: hyphenated(name) || nameAfter(chosen[0]), files })) setName(undefined);
    },
    onSettled: forgetSources,
  });
  const added = job.result;
  return (
    <Card title={m.addLibrary}>
      <TextField label={m.libraryName} hint={m.libraryNameHelp} maxLength={50} value={name} onChange={setName} />
      {!job.running && <FileDrop onFiles={send.mutate} />}
      <ErrorNote error={send.error} />
      <JobProgress job={job} />
      {added && (
        <>
          <Note tone="good" role="status">
            <p>{m.libraryAdded(added.name, added.records, added.added, added.replaced)}</p>
            {added.renamed > 0 && <p>{m.renamed(added.renamed)}</p>}
          </Note>
          <FileProblems {...added} />
        </>
      )}
      <p className="hint">{m.fileKinds}</p>
    </Card>
  );
}

export function Libraries() {
  return (
    <>
      <Card flush title={t.libraries}>
        <Loaded query={useOperation("listLibraries", {})}>
          {({ libraries }) =>
            libraries.length === 0 ? (
              <Empty title={m.noLibraries}>
                <p>{m.librariesHelp}</p>
              </Empty>
            ) : (
              <Table columns={[m.name, { number: lists.records }, m.engine, null]}>
                {libraries.map(({ name, records, engine, problem }) => (
                  <tr key={name}>
                    <th scope="row">
                      <strong>{name}</strong>
                      {problem && <p className="bad toned">{problem}</p>}
                    </th>
                    <td className="number">{count(records)}</td>
                    <td>{engine && ENGINE_NAMES[engine]}</td>
                    <td className="number">
                      <ConfirmButton
                        action={t.remove}
                        title={m.removeLibrary(name)}
                        onConfirm={() => call("removeLibrary", { name }).then(forgetSources)}
                      >
                        {m.removeLibraryHelp}
                      </ConfirmButton>
                    </td>
                  </tr>
                ))}
              </Table>
            )
          }
        </Loaded>
      </Card>
      <AddRecords />
    </>
  );
}
