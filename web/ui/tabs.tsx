import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useAddress } from "../shell/address.ts";
import "./tabs.css";

export interface Tab {
  id: string;
  name: string;
  /** After the name, such as a count of what needs attention. */
  badge?: ReactNode;
  content: ReactNode;
}

/** The parts of a view, each at its own address. The first is the default. */
export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }) {
  const [{ tab }] = useAddress();
  const open = tabs.find(({ id }) => id === tab) ?? tabs[0];
  return (
    <>
      <nav className="tabs" aria-label={label}>
        {tabs.map(({ id, name, badge }, index) => (
          <Link
            key={id}
            to="."
            search={index === 0 ? {} : { tab: id }}
            activeOptions={{ exact: true }}
            resetScroll={false}
            aria-current={id === open?.id ? "page" : undefined}
          >
            {name}
            {badge}
          </Link>
        ))}
      </nav>
      <div key={open?.id} className="stack">
        {open?.content}
      </div>
    </>
  );
}
