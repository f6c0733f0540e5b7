import type { ReactNode } from "react";
import type { SettingName } from "../../../src/settings/settings.ts";
import { useOperation } from "../../api/queries.ts";
import { useSourceName } from "../../api/source-names.ts";
import { m, settingNames } from "../../messages/settings.ts";
import { Card } from "../../ui/card.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Loaded } from "../../ui/states.tsx";
import { AddressSetting, type Setting, SettingField } from "./setting-field.tsx";

/** Those of a remote source are named after it. Any other without a name here does not compile. */
type OwnSetting = Exclude<SettingName, `${string}Key` | `${string}Url`>;
const NAMES: Record<OwnSetting, string> & Partial<Record<string, string>> = settingNames;

type Fields = (wanted: (setting: Setting) => boolean) => ReactNode;

function WithFields({ children }: { children(fields: Fields): ReactNode }) {
  const nameOf = useSourceName();
  function field(setting: Setting) {
    const { name, localOnly } = setting;
    const source = nameOf(name.replace(/(Key|Url)$/, ""));
    const Field = localOnly ? AddressSetting : SettingField;
    return <Field key={name} setting={setting} label={NAMES[name] ?? (localOnly ? source : m.keyOf(source))} />;
  }
  return (
    <Loaded query={useOperation("listSettings", {})}>
      {({ settings }) => children((wanted) => settings.filter(wanted).map(field))}
    </Loaded>
  );
}

/** The other sources take no key. */
const KEYS_IN_USE = ["pubmedKey", "openalexKey", "semanticscholarKey", "crossrefKey"];

const ofModel = ({ name }: Setting) => name.startsWith("model");
const ofAsking = ({ name }: Setting) => name.startsWith("ask");
const ofPerson = ({ name }: Setting) => ["researcher", "email", "resolverUrl"].includes(name);
const isSourceKey = (setting: Setting) => setting.name.endsWith("Key") && !ofModel(setting);
const isAddress = (setting: Setting) => setting.localOnly && !ofModel(setting);
const ofTesting = (setting: Setting) =>
  ![ofModel, ofAsking, ofPerson, isSourceKey, isAddress].some((is) => is(setting));

export const SourceSettings = () => (
  <WithFields>
    {(fields) => (
      <>
        <Card title={m.keys}>
          <p className="hint">{m.keysHelp}</p>
          {fields(({ name }) => KEYS_IN_USE.includes(name))}
        </Card>
        <Card title={m.addresses}>
          <p className="hint">{m.addressesHelp}</p>
          <Disclosure summary={m.showAddresses}>{fields(isAddress)}</Disclosure>
        </Card>
      </>
    )}
  </WithFields>
);

export const ModelSettings = () => (
  <WithFields>
    {(fields) => (
      <>
        <Card title={m.model}>
          <p className="hint">{m.modelHelp}</p>
          {fields((setting) => ofModel(setting) && !setting.localOnly)}
          {fields((setting) => ofModel(setting) && setting.localOnly)}
          <p className="hint">{m.addressesHelp}</p>
        </Card>
        <Card title={m.asking}>{fields(ofAsking)}</Card>
      </>
    )}
  </WithFields>
);

export const GeneralSettings = () => (
  <WithFields>
    {(fields) => (
      <>
        <Card title={m.you}>{fields(ofPerson)}</Card>
        <Card title={m.testing}>{fields(ofTesting)}</Card>
      </>
    )}
  </WithFields>
);
