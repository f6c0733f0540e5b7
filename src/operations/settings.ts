import { z } from "zod";
import type { Context } from "../review/project/context.ts";
import { isFetchedAddress, isSecret } from "../settings/settings.ts";
import { environmentName, SETTING_NAMES } from "../settings/settings-store.ts";
import { operation } from "./operation.ts";

const output = z.object({
  settings: z.array(
    z.object({
      name: z.string(),
      variable: z.string(),
      value: z.string().nullable().describe("Null when it is unset or secret."),
      isSet: z.boolean(),
      secret: z.boolean(),
      localOnly: z.boolean().describe("It is an address that Lumen fetches, and cannot be set over HTTP."),
      origin: z.enum(["option", "environment", "file", "default"]),
    }),
  ),
});

function describeSettings({ settingsStore }: Context): z.infer<typeof output> {
  const { settings, origins } = settingsStore.read();
  return {
    settings: SETTING_NAMES.map((name) => {
      const value = settings[name]?.toString() ?? null;
      // An address may hold a password, as that of a proxy often does.
      const secret = isSecret(name) || /^\w+:\/\/[^/]*@/.test(value ?? "");
      return {
        name,
        variable: environmentName(name),
        value: secret ? null : value,
        isSet: value !== null,
        secret,
        localOnly: isFetchedAddress(name),
        origin: origins[name] ?? "default",
      };
    }),
  };
}

export const settingsOperations = {
  listSettings: operation({
    description: "Every setting and where it comes from. Keys are never shown.",
    access: "owner",
    effect: "read",
    input: z.strictObject({}),
    output,
    run: async (context) => describeSettings(context),
  }),

  setSetting: operation({
    description: "Save a setting in the home folder, or with null take it out.",
    access: "owner",
    effect: "write",
    input: z.strictObject({ name: z.string(), value: z.string().max(4000).nullable() }),
    output,
    async run(context, { name, value }) {
      context.settingsStore.write(name, value, context.local);
      return describeSettings(context);
    },
  }),
};
