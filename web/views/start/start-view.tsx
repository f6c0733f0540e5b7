import { t } from "../../messages/common.ts";
import { Page } from "../../ui/card.tsx";

export function StartView() {
  return <Page title={t.projects} />;
}
