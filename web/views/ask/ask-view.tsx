import { t } from "../../messages/common.ts";
import { Page } from "../../ui/card.tsx";

export function AskView() {
  return <Page title={t.ask} />;
}
