import { t } from "../../messages/common.ts";
import { m } from "../../messages/settings.ts";
import { Page } from "../../ui/card.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { VerifyBundle } from "../../ui/verify-bundle.tsx";
import { Doctor } from "./doctor.tsx";
import { Libraries } from "./libraries.tsx";
import { GeneralSettings, ModelSettings, SourceSettings } from "./setting-groups.tsx";
import { Tokens } from "./tokens.tsx";
import "./settings.css";

export function SettingsView() {
  return (
    <div className="settings">
      <Page title={t.settings}>
        <Tabs
          label={m.parts}
          tabs={[
            { id: "libraries", name: m.libraries, content: <Libraries /> },
            {
              id: "sources",
              name: m.sources,
              content: (
                <>
                  <Doctor />
                  <SourceSettings />
                </>
              ),
            },
            { id: "model", name: m.model, content: <ModelSettings /> },
            { id: "tokens", name: m.tokens, content: <Tokens /> },
            { id: "general", name: m.general, content: <GeneralSettings /> },
            { id: "bundles", name: m.bundles, content: <VerifyBundle /> },
          ]}
        />
      </Page>
    </div>
  );
}
