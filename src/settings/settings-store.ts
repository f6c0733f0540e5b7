import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { LumenError, messageOf } from "../base/errors.ts";
import { inputProblems } from "../base/input-problems.ts";
import { byDoor, type Prose, say } from "../base/phrase.ts";
import { explainFileError } from "../files/file-error.ts";
import { isFetchedAddress, type SettingName, type Settings, settingsSchema } from "./settings.ts";

export type Origin = "option" | "environment" | "file" | "default";

/** Null leaves a setting at its default, whatever the environment and the file say. */
export type SettingOptions = { [Name in SettingName]?: Settings[Name] | null };

const FILE = "settings.json";

export const SETTING_NAMES = settingsSchema.keyof().options;

export const environmentName = (name: string): string => `LUMEN_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;

function settingNamed(name: string): SettingName {
  const plain = (text: string) => text.toLowerCase().replace(/^lumen_|[-_.]/g, "");
  const found = SETTING_NAMES.find((each) => plain(each) === plain(name));
  if (found) return found;
  throw new LumenError("invalid", "unknown-setting", say`There is no setting "${name}".`, {
    next: byDoor({ terminal: "`lumen config` lists them.", screen: say`Settings lists them.` }),
  });
}

/** Options come first, then the environment, then one owner-only file in the home folder. */
export class SettingsStore {
  readonly #home: string | undefined;
  readonly #options: SettingOptions;
  readonly #environment: Record<string, string | undefined>;
  #current: { settings: Settings; stamp: string } | undefined;

  constructor(home: string | undefined, options: SettingOptions, environment: Record<string, string | undefined>) {
    this.#home = home;
    this.#options = options;
    this.#environment = Object.fromEntries(
      SETTING_NAMES.map((name) => [name, environment[environmentName(name)] || undefined]),
    );
  }

  /** The same object until the file is written, by this process or another. */
  get current(): Settings {
    const file = this.#home ? statSync(join(this.#home, FILE), { throwIfNoEntry: false }) : undefined;
    const stamp = `${file?.ino} ${file?.mtimeMs} ${file?.size}`;
    if (this.#current?.stamp !== stamp) this.#current = { settings: this.read().settings, stamp };
    return this.#current.settings;
  }

  read(file = this.#readFile()): { settings: Settings; origins: Record<string, Origin> } {
    const layers: [Origin, Record<string, unknown>][] = [
      ["option", this.#options],
      ["environment", this.#environment],
      ["file", file],
    ];
    const values: Record<string, unknown> = {};
    const origins: Record<string, Origin> = {};
    for (const name of SETTING_NAMES) {
      const [origin, layer] = layers.find(([, each]) => each[name] !== undefined) ?? ["default", file];
      values[name] = layer[name] ?? undefined;
      origins[name] = origin;
    }
    const settings = parseSettings(values, (name) => {
      if (origins[name] === "file") return say`${name} in ${join(this.#home ?? "", FILE)}`;
      return origins[name] === "environment" ? environmentName(name) : name;
    });
    if (settings.tooNarrowBelow > settings.tooBroadAbove) {
      throw new LumenError(
        "invalid",
        "bad-setting",
        byDoor({
          terminal: "tooNarrowBelow must not be greater than tooBroadAbove.",
          screen: say`“Too narrow below” must not be greater than “Too broad above”.`,
        }),
      );
    }
    return { settings, origins };
  }

  /** Null takes the setting out of the file. Only a `local` caller may choose an address that Lumen will fetch. */
  write(name: string, value: string | null, local: boolean): void {
    if (!this.#home) throw new LumenError("invalid", "no-home", say`Settings cannot be saved without a home folder.`);
    const setting = settingNamed(name);
    if (!local && isFetchedAddress(setting)) {
      throw new LumenError("forbidden", "local-setting", say`${setting} cannot be changed over HTTP.`, {
        next: byDoor({
          terminal: `On the server's machine, run \`lumen config set ${setting} ADDRESS\`.`,
          screen: say`It can be changed only on the server's machine.`,
        }),
      });
    }
    if (value !== null) parseSettings({ [setting]: value }, (each) => each);
    const file = { ...this.#readFile(), [setting]: value ?? undefined };
    this.read(file);
    mkdirSync(this.#home, { recursive: true, mode: 0o700 });
    const path = join(this.#home, FILE);
    const temporary = `${path}.${process.pid}`;
    try {
      writeFileSync(temporary, `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600, flush: true });
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
    this.#current = undefined;
  }

  #readFile(): Record<string, unknown> {
    const path = this.#home && join(this.#home, FILE);
    if (!path || !existsSync(path)) return {};
    try {
      return z.record(z.string(), z.unknown()).parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
    } catch (error) {
      if (error instanceof Error && "syscall" in error) throw explainFileError(error, "read", path);
      // The parser's own message quotes the file, which may hold keys.
      const place = messageOf(error).match(/at position (\d+)/)?.[1];
      throw new LumenError(
        "invalid",
        "bad-settings-file",
        place ? say`${path} is not a JSON object (at position ${place}).` : say`${path} is not a JSON object.`,
        {
          next: say`Mend or delete that file.`,
        },
      );
    }
  }
}

function parseSettings(values: Record<string, unknown>, label: (name: string) => Prose): Settings {
  const result = settingsSchema.safeParse(values);
  if (result.success) return result.data;
  const problems = inputProblems(result.error.issues, ([name]) => label(String(name)));
  throw new LumenError("invalid", "bad-setting", say`Wrong setting. ${problems}.`);
}
