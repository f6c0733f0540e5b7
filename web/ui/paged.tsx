import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { lists } from "../messages/lists.ts";
import { useAddress } from "../shell/address.ts";
import { Button } from "./button.tsx";
import { Loaded } from "./states.tsx";

interface Paging {
  offset: number;
  limit: number;
}

/** The page of a list that the address names, as an operation takes it. */
export function usePaging(limit: number): Paging {
  const [{ page }] = useAddress();
  return { offset: (Math.max(1, Number.parseInt(page ?? "", 10) || 1) - 1) * limit, limit };
}

function Pager({ offset, limit, total }: Paging & { total: number }) {
  const [, go] = useAddress();
  const [page, pages] = [offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  const open = (wanted: number) => go({ page: wanted > 1 ? String(wanted) : undefined });
  // A list shrinks as its items are dealt with.
  useEffect(() => {
    if (page > pages) open(pages);
  });
  if (pages === 1) return null;
  return (
    <div className="row end">
      <span className="hint">{lists.shown(offset + 1, Math.min(total, offset + limit), total)}</span>
      <Button small disabled={page === 1} onClick={() => open(page - 1)}>
        {lists.previous}
      </Button>
      <Button small disabled={page >= pages} onClick={() => open(page + 1)}>
        {lists.next}
      </Button>
    </div>
  );
}

interface PagedProps<Item> {
  query: UseQueryResult<{ items: Item[]; total: number }>;
  paging: Paging;
  empty: ReactNode;
  children(items: Item[]): ReactNode;
}

export function Paged<Item>({ query, paging, empty, children }: PagedProps<Item>) {
  return (
    <Loaded query={query}>
      {({ items, total }) => (
        <>
          {total === 0 ? empty : children(items)}
          <Pager {...paging} total={total} />
        </>
      )}
    </Loaded>
  );
}
