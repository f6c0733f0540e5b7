import { type Command, Option } from "commander";
import { formatCount } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { collect, type ProjectOption, withProject } from "../options.ts";
import { presentBox } from "../present/box.ts";
import { blocks, fields, section } from "../present/layout.ts";
import { action } from "../session.ts";

interface Options extends ProjectOption {
  source?: string[];
  apply?: boolean;
  restore?: boolean;
  reason?: string;
}

const presentEffects = ({ searches }: OutputOf<"previewExact">): string[] =>
  searches.map(({ sourceName, clause, retrieved, failing, undecided, examples, applied }) =>
    section(
      `${sourceName}${applied ? " (applied)" : ""}`,
      fields([
        ["Exact clause", clause],
        ["Fail it", `${formatCount(failing)} of ${formatCount(retrieved)} records`],
        ["Kept in doubt", undecided > 0 ? `${formatCount(undecided)}, whose text cannot settle it` : null],
        ["For example", examples.map(({ key, title }) => title ?? key)],
      ]),
    ),
  );

function adviceOn({ searches }: OutputOf<"previewExact">): string | false {
  if (searches.length === 0) return "No search of the plan as it stands retrieved records with a widened clause.";
  return (
    searches.some(({ applied }) => !applied) &&
    "Set these aside with `lumen exact --apply`. It is logged and can be undone."
  );
}

export function defineExact(command: Command): void {
  withProject(command)
    .option("-s, --source <id>", "only this source; may be repeated", collect)
    .option("--apply", "set aside the papers that fail; without it, only show them")
    .addOption(new Option("--restore", "bring back the papers that were set aside").conflicts("apply"))
    .option("--reason <text>", "why, for the log and the report")
    .action(
      action<Options>(async (session, { project, source: sources, apply, restore, reason }) => {
        if (restore)
          return session.show(await session.call("restoreWidened", { project, sources, reason }), presentBox);
        if (apply) {
          const result = await session.call("applyExact", { project, sources, reason });
          return session.show(result, ({ box }) => blocks(...presentEffects(result), presentBox(box)));
        }
        const preview = await session.call("previewExact", { project, sources });
        session.show(preview, () => blocks(...presentEffects(preview), adviceOn(preview)));
      }),
    );
}
