import { createHash } from "node:crypto";
import { LumenError } from "../../base/errors.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import { type FileInput, openText } from "../../files/open-text.ts";
import { BUNDLE_LIMITS } from "./format.ts";

/** Something in a bundle was altered or is missing. */
export class BundleFault extends LumenError {
  readonly place: Prose;
  readonly problem: Prose;

  constructor(place: Prose, problem: Prose, cause?: unknown) {
    const next = say`Nothing was changed. Get another copy of the bundle.`;
    super("failed", "damaged-bundle", say`The bundle fails at ${place}. ${problem}`, { next, cause });
    this.place = place;
    this.problem = problem;
  }
}

export const lineAt = (line: number, what?: Prose): Prose => (what ? say`line ${line} (${what})` : say`line ${line}`);

/** The header comes before the first entry. */
export const entryAt = (seq: number): Prose => lineAt(seq + 1, say`journal entry ${seq}`);

const tooLarge = (what: Prose, limit: number) =>
  new LumenError(
    "too-large",
    "bundle-too-large",
    say`${what} is over ${formatCount(limit / 2 ** 20)} MB once unpacked.`,
  );

/** A bundle's lines one by one, with the digest of those before the latest. */
export class BundleLines {
  #number = 0;
  readonly #chunks: AsyncGenerator<string>;
  readonly #digest = createHash("sha256");
  #latest = "";
  #ready: string[] = [];
  #rest = "";
  #characters = 0;

  constructor(file: FileInput) {
    this.#chunks = openText(file);
  }

  fault(problem: Prose, what?: Prose, cause?: unknown): BundleFault {
    return new BundleFault(lineAt(this.#number, what), problem, cause);
  }

  digestBefore(): string {
    return this.#digest.copy().digest("hex");
  }

  /** The latest line as it was written. */
  get text(): string {
    return this.#latest;
  }

  async next(expected: Prose): Promise<Record<string, unknown>> {
    const isThere = this.#ready.length > 0 || (await this.#fill());
    if (this.#number++ > 0) this.#digest.update(`${this.#latest}\n`);
    if (!isThere) throw this.fault(say`The file ends before ${expected}.`);
    this.#latest = this.#ready.pop() ?? "";
    try {
      return Object(JSON.parse(this.#latest));
    } catch (cause) {
      throw this.fault(say`It cannot be read as ${expected}.`, undefined, cause);
    }
  }

  async expectEnd(): Promise<void> {
    if (this.#ready.length > 0 || (await this.#fill()) || this.#rest)
      throw this.fault(say`Something follows the digest.`);
  }

  async close(): Promise<void> {
    await this.#chunks.return(undefined);
  }

  async #fill(): Promise<boolean> {
    while (this.#ready.length === 0) {
      const { value: chunk, done } = await this.#chunks.next().catch((error: unknown) => {
        if (!(error instanceof LumenError) || !["file-damaged", "file-encoding"].includes(error.code)) throw error;
        throw new BundleFault(
          say`line ${this.#number + 1} or soon after`,
          say`The bytes are damaged or cut short.`,
          error,
        );
      });
      if (done) return false;
      this.#characters += chunk.length;
      const [first = "", ...others] = chunk.split("\n");
      this.#rest += first;
      if (this.#characters > BUNDLE_LIMITS.characters) throw tooLarge(say`The bundle`, BUNDLE_LIMITS.characters);
      if (this.#rest.length > BUNDLE_LIMITS.lineCharacters)
        throw tooLarge(say`Line ${this.#number + 1} of the bundle`, BUNDLE_LIMITS.lineCharacters);
      const lines = [this.#rest, ...others];
      this.#rest = lines.pop() ?? "";
      this.#ready = lines.reverse();
    }
    return true;
  }
}
