import { LumenError } from "../../base/errors.ts";
import { say } from "../../base/phrase.ts";
import { counted } from "../../base/wording.ts";
import { type PaperId, parsePaperId } from "../../works/identifiers.ts";
import { edit } from "../project/edit.ts";
import type { Project } from "../project/project.ts";
import type { ProjectState } from "../project/state.ts";

const keyOf = ({ scheme, value }: PaperId): string => `${scheme}:${value}`;

export const knownPapers = (state: ProjectState): PaperId[] => Object.values(state.collections.known ?? {});

/** Known papers test the plan but are no part of it, so changing them leaves an approval standing. */
export async function changeKnownPapers(
  project: Project,
  change: "add" | "remove",
  given: readonly string[],
): Promise<void> {
  const ids = given.map(parsePaperId);
  const papers = counted(ids.length, "known paper");
  await edit(project, ({ collections }) => {
    const missing = change === "remove" && ids.find((id) => !collections.known?.[keyOf(id)]);
    if (missing)
      throw new LumenError("not-found", "not-a-known-paper", say`${missing.value} is not among the known papers.`);
    return {
      summary: change === "add" ? say`Added ${papers}` : say`Removed ${papers}`,
      reason: "",
      patch: { put: { known: Object.fromEntries(ids.map((id) => [keyOf(id), change === "add" ? id : null])) } },
    };
  });
}
