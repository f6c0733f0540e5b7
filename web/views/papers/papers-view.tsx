import { t } from "../../messages/common.ts";
import { Page } from "../../ui/card.tsx";

export function PapersView() {
  return <Page title={t.papers} />;
}
