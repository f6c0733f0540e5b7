import { t } from "../../messages/common.ts";
import { Page } from "../../ui/card.tsx";

export function SettingsView() {
  return <Page title={t.settings} />;
}
