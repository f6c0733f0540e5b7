import type { SourceRecord } from "../../src/works/record.ts";
import { lists } from "../messages/lists.ts";
import { Badge } from "./status.tsx";

/** Authors, year and venue on one line. */
export function byline({ authors = [], year, venue }: Pick<SourceRecord, "authors" | "year" | "venue">, most = 3) {
  const names = authors.slice(0, most).join("; ") + (authors.length > most ? " et al." : "");
  return [names, year, venue].filter(Boolean).join(" · ");
}

/** Retraction and access, where known. */
export function Marks({ retracted, access }: { retracted: boolean; access: SourceRecord["access"] | "unknown" }) {
  return (
    <>
      {retracted && (
        <Badge tone="bad" icon="error">
          {lists.retracted}
        </Badge>
      )}
      {access === "open" && <Badge tone="info">{lists.openAccess}</Badge>}
      {access === "abstract-only" && <Badge>{lists.abstractOnly}</Badge>}
    </>
  );
}
