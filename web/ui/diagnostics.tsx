import type { Diagnostic } from "../../src/operations/shapes.ts";
import { effectNames, t } from "../messages/common.ts";
import { Badge } from "./status.tsx";

const SHOWN_OF_A_KIND = 2;

/** Problems or translation losses. A long strategy repeats one kind many times, so the rest of each kind is folded. */
export function Diagnostics({ diagnostics }: { diagnostics: readonly Diagnostic[] }) {
  if (diagnostics.length === 0) return null;
  const distinct = new Map(diagnostics.map((each) => [`${each.line} ${each.message}`, each]));
  const kinds = Map.groupBy(distinct, ([, { code }]) => code);
  const row = ([key, { effect, line, message }]: [string, Diagnostic]) => (
    <p key={key}>
      {effect && <Badge tone={effect === "broader" ? "warn" : "bad"}>{effectNames[effect]}</Badge>}{" "}
      {line !== undefined && !effect && `${t.line(line)}: `}
      {message}
    </p>
  );
  return (
    <ul className="plain stack tight">
      {[...kinds].map(([code, all]) => (
        <li key={code} className="stack tight">
          {all.slice(0, SHOWN_OF_A_KIND).map(row)}
          {all.length > SHOWN_OF_A_KIND && (
            <details>
              <summary>{t.andMore(all.length - SHOWN_OF_A_KIND)}</summary>
              {all.slice(SHOWN_OF_A_KIND).map(row)}
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}
