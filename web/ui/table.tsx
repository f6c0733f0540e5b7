import type { ReactNode } from "react";

/** A title, the title of a column of numbers, or null for a column that needs none. */
type Column = string | { number: string } | null;

function heading(column: Column, place: number) {
  if (column === null) return <td key={place} />;
  return (
    <th key={place} scope="col" className={typeof column === "string" ? undefined : "number"}>
      {typeof column === "string" ? column : column.number}
    </th>
  );
}

/** Scrolls sideways where it does not fit. Its children are its rows. */
export const Table = ({ columns, children }: { columns: readonly Column[]; children: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  <div className="scroll-x" tabIndex={0}>
    <table>
      <thead>
        <tr>{columns.map(heading)}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </div>
);
