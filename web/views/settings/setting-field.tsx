import { useState } from "react";
import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useAction } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { m } from "../../messages/settings.ts";
import { Button, CopyButton } from "../../ui/button.tsx";
import { Form, Select, TextField } from "../../ui/field.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import { Badge } from "../../ui/status.tsx";

export type Setting = OutputOf<"listSettings">["settings"][number];

const CHOICES: Record<string, Record<string, string>> = {
  modelProvider: { "openai-compatible": m.openAi, anthropic: "Anthropic" },
  askEnabled: { true: m.on, false: m.off },
};

/** What is typed and not yet saved. A secret is never put in the browser's storage. */
function useDraft({ name, value, secret }: Setting): [string, (text: string | undefined) => void] {
  const stored = useStored(`setting:${name}`, value ?? "");
  const [typed, setTyped] = useState<string>();
  return secret ? [typed ?? "", setTyped] : stored;
}

export function SettingField({ setting, label }: { setting: Setting; label: string }) {
  const { name, value, variable, secret, isSet, origin } = setting;
  const [draft, setDraft] = useDraft(setting);
  const write = useAction("setSetting");
  const save = (text: string) =>
    write.mutate({ name, value: text.trim() || null }, { onSuccess: () => setDraft(undefined) });
  const fixed = origin === "environment" || origin === "option";
  const changed = !fixed && draft !== (value ?? "");
  const common = { label, disabled: fixed, hint: fixed ? m.fixedBy(variable) : undefined };
  const options = CHOICES[name];
  return (
    <Form className="setting" aria-label={label} onSubmit={() => changed && save(draft)}>
      {options ? (
        <Select {...common} options={options} value={value ?? ""} onChange={save} />
      ) : (
        <TextField
          {...common}
          type={secret ? "password" : "text"}
          autoComplete={secret ? "new-password" : "off"}
          placeholder={isSet && secret ? m.replaceKey : m.notSet}
          value={draft}
          onChange={setDraft}
        />
      )}
      <div className="row" aria-live="polite">
        {changed ? (
          <Button small type="submit" kind="primary" busy={write.isPending}>
            {t.save}
          </Button>
        ) : (
          (secret ? isSet : write.isSuccess) && (
            <Badge tone="good" icon="check">
              {secret ? m.isSet : m.saved}
            </Badge>
          )
        )}
        {origin === "file" && !options && !changed && (
          <Button small kind="quiet" onClick={() => save("")}>
            {m.clear}
          </Button>
        )}
      </div>
      <ErrorNote error={write.error} />
    </Form>
  );
}

/** The server refuses to change an address that it fetches, so this gives the command that does. */
export function AddressSetting({ setting: { name, value, isSet }, label }: { setting: Setting; label: string }) {
  const command = `lumen config set ${name} ADDRESS`;
  return (
    <div className="setting">
      <div className="field">
        <strong>{label}</strong>
        <div className="stack tight">
          <span className={isSet ? undefined : "hint"}>{value ?? (isSet ? m.isSet : m.notSet)}</span>
          <code className="code">{command}</code>
        </div>
      </div>
      <div className="row">
        <CopyButton text={command} />
      </div>
    </div>
  );
}
