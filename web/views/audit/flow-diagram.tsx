import type { Flow, FlowLine } from "../../../src/operations/shapes.ts";
import { m, routeNames } from "../../messages/audit.ts";
import { count } from "../../messages/language.ts";
import { Icon } from "../../ui/icon.tsx";

const Line = ({ kind, label, records }: { kind?: "total" | "part"; label: string; records: number }) => (
  <p className={`flow-line ${kind ?? ""}`}>
    <span>{label}</span> <span className="number">{count(records)}</span>
  </p>
);

interface ArmProps {
  title: string;
  lines: FlowLine[];
  column: Flow["main"];
  duplicatesName: string;
}

function Arm({ title, lines, column, duplicatesName }: ArmProps) {
  const { identified, duplicates, excludedAutomatic, remaining } = column;
  return (
    <figure className="flow-arm">
      <figcaption>{title}</figcaption>
      <div className="flow-box identified">
        <Line kind="total" label={m.identified} records={identified} />
        {[...Map.groupBy(lines, ({ route }) => route)].map(([route, some]) => (
          <div key={route}>
            <Line label={routeNames[route]} records={some.reduce((sum, { records }) => sum + records, 0)} />
            {some.map(({ source, name, platform, records }) => (
              <Line
                key={`${source} ${name} ${platform}`}
                kind="part"
                label={some.filter((each) => each.name === name).length > 1 ? `${name} (${platform})` : name}
                records={records}
              />
            ))}
          </div>
        ))}
      </div>
      <span className="flow-arrow aside">
        <Icon name="arrow" />
      </span>
      <div className="flow-box removed">
        <Line kind="total" label={m.removedBefore} records={identified - remaining} />
        <Line label={duplicatesName} records={duplicates} />
        <Line label={m.automatic} records={excludedAutomatic} />
      </div>
      <span className="flow-arrow down">
        <Icon name="arrow" />
      </span>
      <div className="flow-box remaining">
        <Line kind="total" label={m.toScreen} records={remaining} />
      </div>
    </figure>
  );
}

export function FlowDiagram({ flow: { lines, main, other } }: { flow: Flow }) {
  const mainLines = lines.filter(({ route }) => route === "database" || route === "register");
  const otherLines = lines.filter((line) => !mainLines.includes(line));
  return (
    <div className="columns flow">
      <Arm title={m.mainArm} lines={mainLines} column={main} duplicatesName={m.duplicates} />
      {otherLines.length > 0 && (
        <Arm title={m.otherArm} lines={otherLines} column={other} duplicatesName={m.alreadyFound} />
      )}
    </div>
  );
}
