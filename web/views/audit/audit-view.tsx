import { t } from "../../messages/common.ts";
import { Page } from "../../ui/card.tsx";

export function AuditView() {
  return <Page title={t.audit} />;
}
