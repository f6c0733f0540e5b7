import { createHash } from "node:crypto";
import { LumenError } from "../../base/errors.ts";
import { formatCount } from "../../base/wording.ts";
import { type FileInput, openText } from "../../files/open-text.ts";
import { BUNDLE_LIMITS } from "./format.ts";

/** Something in a bundle was altered or is missing. */
export class BundleFault extends LumenError {
  readonly place: string;
  readonly problem: string;

  constructor(place: string, problem: string, cause?: unknown) {
    const next = "Nothing was changed. Get another copy of the bundle.";
    super("failed", "damaged-bundle", `The bundle fails at ${place}. ${problem}`, { next, cause });
    this.place = place;
    this.problem = problem;
  }
}

const tooLarge = (what: string, limit: number) =>
  new LumenError("too-large", "bundle-too-large", `${what} over ${formatCount(limit / 2 ** 20)} MB once unpacked.`);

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

  fault(problem: string, what?: string, cause?: unknown): BundleFault {
    return new BundleFault(`line ${this.#number}${what ? ` (${what})` : ""}`, problem, cause);
  }

  digestBefore(): string {
    return this.#digest.copy().digest("hex");
  }

  /** The latest line as it was written. */
  get text(): string {
    return this.#latest;
  }

  async next(expected: string): Promise<Record<string, unknown>> {
    const isThere = this.#ready.length > 0 || (await this.#fill());
    if (this.#number++ > 0) this.#digest.update(`${this.#latest}\n`);
    if (!isThere) throw this.fault(`The file ends before ${expected}.`);
    this.#latest = this.#ready.pop() ?? "";
    try {
      return Object(JSON.parse(this.#latest));
    } catch (cause) {
      throw this.fault(`It cannot be read as ${expected}.`, undefined, cause);
    }
  }

  async expectEnd(): Promise<void> {
    if (this.#ready.length > 0 || (await this.#fill()) || this.#rest) throw this.fault("Something follows the digest.");
  }

  async close(): Promise<void> {
    await this.#chunks.return(undefined);
  }

  async #fill(): Promise<boolean> {
    while (this.#ready.length === 0) {
      const { value: chunk, done } = await this.#chunks.next().catch((error: unknown) => {
        if (!(error instanceof LumenError) || !["file-damaged", "file-encoding"].includes(error.code)) throw error;
        throw new BundleFault(`line ${this.#number + 1} or soon after`, "The bytes are damaged or cut short.", error);
      });
      if (done) return false;
      this.#characters += chunk.length;
      const [first = "", ...others] = chunk.split("\n");
      this.#rest += first;
      if (this.#characters > BUNDLE_LIMITS.characters) throw tooLarge("The bundle is", BUNDLE_LIMITS.characters);
      if (this.#rest.length > BUNDLE_LIMITS.lineCharacters)
        throw tooLarge(`Line ${this.#number + 1} of the bundle is`, BUNDLE_LIMITS.lineCharacters);
      const lines = [this.#rest, ...others];
      this.#rest = lines.pop() ?? "";
      this.#ready = lines.reverse();
    }
    return true;
  }
}
