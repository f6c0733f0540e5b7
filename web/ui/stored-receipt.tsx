import { useOperation } from "../api/queries.ts";
import { ReceiptDetails } from "./receipt.tsx";
import { Loaded } from "./states.tsx";

/** A receipt of a project, by its id. */
export function StoredReceipt({ project, id }: { project: string; id: string }) {
  return (
    <Loaded query={useOperation("listReceipts", { project, id })}>
      {({ items: [receipt] }) => receipt && <ReceiptDetails receipt={receipt} />}
    </Loaded>
  );
}
