import { Link } from "@tanstack/react-router";
import { t } from "../../messages/common.ts";
import { useAddress } from "../../shell/address.ts";

interface Named {
  key: string;
  title?: string | null;
  year?: number | null;
}

/** Titles that each open their paper. */
export function PaperLinks({ papers }: { papers: readonly Named[] }) {
  const [address] = useAddress();
  return (
    <ul className="paper-links">
      {papers.map(({ key, title, year }) => (
        <li key={key}>
          <Link to="." search={{ ...address, paper: key }} resetScroll={false}>
            {title ?? t.untitled}
          </Link>
          {year && <span className="hint"> {year}</span>}
        </li>
      ))}
    </ul>
  );
}
