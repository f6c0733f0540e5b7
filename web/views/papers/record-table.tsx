import type { ReactNode } from "react";
import type { KeyedRecord } from "../../../src/review/duplicates/list.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { lists } from "../../messages/lists.ts";
import { fieldNames, m } from "../../messages/papers.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { Highlight } from "../../ui/text.tsx";

// `Object.keys` forgets their type.
const FIELDS = Object.keys(fieldNames) as (keyof typeof fieldNames)[];
const ABSTRACT_SHOWN = 200;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const opening = (text = "") => (text.length > ABSTRACT_SHOWN ? `${text.slice(0, ABSTRACT_SHOWN)}…` : text);

function Row({ name, values }: { name: string; values: { key: string; text: string }[] }) {
  const given = values.map(({ text }) => wordsOf(text).join("")).filter(Boolean);
  if (given.length === 0) return null;
  const shortest = Math.min(...given.map(({ length }) => length));
  const compared = name === lists.abstract ? given.map((text) => text.slice(0, shortest)) : given;
  const differs = new Set(compared).size > 1;
  const words = values.filter(({ text }) => text).map(({ text }) => wordsOf(text));
  const isUnshared = (word: string) => name !== lists.abstract && !words.every((each) => each.includes(word));
  return (
    <tr className={differs ? "differs" : undefined}>
      <th scope="row">
        {name}
        {differs && (
          <span role="img" aria-label={m.differs}>
            {" ≠"}
          </span>
        )}
      </th>
      {values.map(({ key, text }) => (
        <td key={key}>
          <Highlight text={text || "–"} terms={differs ? wordsOf(text).filter(isUnshared) : []} />
        </td>
      ))}
    </tr>
  );
}

/** Records side by side, with the fields on which they disagree marked. */
export function RecordTable({ records, action }: { records: KeyedRecord[]; action?: (key: string) => ReactNode }) {
  const nameOf = useSourceName();
  const row = (name: string, textOf: (record: KeyedRecord["record"]) => string) => (
    <Row key={name} name={name} values={records.map(({ key, record }) => ({ key, text: textOf(record) }))} />
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
    <div className="scroll-x" tabIndex={0}>
      <table className="record-table" style={{ minWidth: `${5 + records.length * 8}rem` }}>
        <thead>
          <tr>
            <th scope="col">{lists.source}</th>
            {records.map(({ key }) => (
              <th key={key} scope="col">
                <div className="row between">
                  <strong title={key}>{nameOf(key.slice(0, key.indexOf("/")))}</strong>
                  {action?.(key)}
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FIELDS.map((field) => row(fieldNames[field], (record) => [record[field] ?? []].flat().join("; ")))}
          {row(lists.abstract, ({ abstract }) => opening(abstract))}
        </tbody>
      </table>
    </div>
  );
}

/** The records of one work, any of which can be split off. */
export function MergedRecords({ records }: { records: KeyedRecord[] }) {
  const { project } = useBox();
  const split = useAction("splitWork");
  const action = (key: string) => (
    <Button
      small
      busy={split.isPending && split.variables.records.includes(key)}
      onClick={() => split.mutate({ project, records: [key] })}
    >
      {m.split}
    </Button>
  );
  return (
    <>
      <ErrorNote error={split.error} />
      <RecordTable records={records} action={action} />
    </>
  );
}
