import type { OutputOf } from "../../src/operations/catalogue.ts";
import { t } from "../messages/common.ts";
import { lists } from "../messages/lists.ts";
import { Diagnostics } from "./diagnostics.tsx";
import { Note } from "./status.tsx";

type Problems = Pick<OutputOf<"addLibrary">, "problems" | "moreProblems" | "unreadable">;

/** What could not be read in the files given. */
export function FileProblems({ problems, moreProblems, unreadable }: Problems) {
  if (problems.length === 0) return null;
  return (
    <Note tone="warn">
      {unreadable > 0 && <strong>{lists.unreadable(unreadable)}</strong>}
      <Diagnostics diagnostics={problems.map((each) => ({ ...each, message: `${each.message} (${each.file})` }))} />
      {moreProblems > 0 && <p>{t.andMore(moreProblems)}</p>}
    </Note>
  );
}
