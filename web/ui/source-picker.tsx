import { Link } from "@tanstack/react-router";
import { useOperation } from "../api/queries.ts";
import { useSourceName } from "../api/source-names.ts";
import { t } from "../messages/common.ts";
import { Checkbox } from "./field.tsx";
import { Loaded } from "./states.tsx";

interface SourcePickerProps {
  value: readonly string[];
  onChange(sources: string[]): void;
  /** Also offers the platforms that the user searches by hand. */
  withPlatforms?: boolean;
}

export function SourcePicker({ value, onChange, withPlatforms }: SourcePickerProps) {
  const nameOf = useSourceName();
  const group = (legend: string, sources: { id: string; coverage?: string }[], help?: string) =>
    sources.length > 0 && (
      <fieldset>
        <legend className="eyebrow">{legend}</legend>
        {help && <p className="hint">{help}</p>}
        <div className={help ? "choices compact" : "choices"}>
          {sources.map(({ id, coverage }) => (
            <Checkbox
              key={id}
              checked={value.includes(id)}
              onChange={(checked) => onChange(checked ? [...value, id] : value.filter((each) => each !== id))}
            >
              <strong>{nameOf(id)}</strong>
              {coverage && <span className="hint">{coverage}</span>}
            </Checkbox>
          ))}
        </div>
      </fieldset>
    );
  return (
    <Loaded query={useOperation("listSources", {})}>
      {({ sources, platforms }) => (
        <div className="stack">
          {group(
            t.libraries,
            sources.filter(({ kind }) => kind === "library"),
          )}
          {group(
            t.openDatabases,
            sources.filter(({ kind }) => kind !== "library"),
          )}
          <p className="hint">
            {t.ownRecords} <Link to="/settings">{t.addLibrary}</Link>
          </p>
          {withPlatforms &&
            group(
              t.platforms,
              platforms.map((id) => ({ id })),
              t.platformsHelp,
            )}
        </div>
      )}
    </Loaded>
  );
}
