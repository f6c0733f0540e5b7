import { LumenError } from "../../base/errors.ts";
import { byDoor, say } from "../../base/phrase.ts";
import type { FileInput } from "../../files/open-text.ts";
import { projectExists } from "../../journal/journal.ts";
import type { Context } from "../../review/project/context.ts";
import { Project, projectId } from "../../review/project/project.ts";
import { closeVoidRuns } from "../../review/search/run.ts";
import { BundleFault, lineAt } from "./lines.ts";
import { BundleReader } from "./read.ts";
import { replay } from "./verify.ts";

/** Reads the bundle twice: first apart, so that nothing of a damaged one comes near the user's journal. */
export async function openBundle(context: Context, file: FileInput, wanted: string | undefined): Promise<Project> {
  const { actor, signal, notify } = context;
  const journal = await context.journal();
  const { id, digest } = await BundleReader.read(file, async (reader) => {
    const id = wanted ?? reader.header.project;
    if (!reader.header.full) {
      throw new LumenError(
        "invalid",
        "bundle-not-full",
        say`This bundle was made for publishing, and holds no abstracts.`,
        {
          next: byDoor({
            terminal: "Check it with `lumen verify`. A project is opened from one exported with --full.",
            screen: say`It can be verified, but only a full bundle opens as a project.`,
          }),
        },
      );
    }
    if (!projectId.safeParse(id).success) throw new BundleFault(lineAt(1), say`The project's id is not a valid one.`);
    if ((await journal.seq(id)) > 0) throw projectExists(id);
    await replay(context, reader);
    reader.checkSeal();
    return { id, digest: reader.ending.digest };
  });

  notify({ type: "progress", message: say`Storing the project` });
  await BundleReader.read(file, (reader) => {
    async function* blobs() {
      yield* reader.blobs("all", signal);
      if (reader.ending.digest !== digest)
        throw new BundleFault(say`the digest`, say`The file changed while it was read.`);
    }
    return journal.restore(id, reader.entries(signal), blobs(), { actor, events: [{ type: "bundle-opened", digest }] });
  });
  const project = await Project.open(context, id);
  await closeVoidRuns(project);
  return project;
}
