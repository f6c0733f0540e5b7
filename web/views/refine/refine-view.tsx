import { t } from "../../messages/common.ts";
import { Page } from "../../ui/card.tsx";

export function RefineView() {
  return <Page title={t.refine} />;
}
