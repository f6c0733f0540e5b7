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

/** Checks the bundle as it is stored, in one transaction, so that nothing of a damaged one is kept. */
export async function openBundle(context: Context, file: FileInput, wanted: string | undefined): Promise<Project> {
  const journal = await context.journal();
  const id = await BundleReader.read(file, async (reader) => {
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
    await journal.atomically(id, async (draft) => {
      await replay(context, reader, { journal: draft, id, keep: "all" });
      reader.checkSeal();
      await draft.append(id, {
        actor: context.actor,
        events: [{ type: "bundle-opened", digest: reader.ending.digest }],
      });
    });
    return id;
  });
  const project = await Project.open(context, id);
  await closeVoidRuns(project);
  return project;
}
