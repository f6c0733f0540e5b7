import { z } from "zod";
import { LumenError } from "../../base/errors.ts";
import { hashOf, sha256 } from "../../base/hash.ts";
import { type Prose, say } from "../../base/phrase.ts";
import { formatCount } from "../../base/wording.ts";
import type { FileInput } from "../../files/open-text.ts";
import { actorSchema, type Blob, entryBody, publishable, recordBlob, valueBlob } from "../../journal/entry.ts";
import type { ProjectEntry } from "../../review/project/events.ts";
import type { Purpose } from "../../review/search/receipt.ts";
import type { SourceRecord } from "../../works/record.ts";
import { citedBlobs, citedRecords } from "./cited.ts";
import { BUNDLE_FORMAT, type BundledReport, bundledReportSchema, type Header, headerSchema } from "./format.ts";
import { BundleFault, BundleLines, entryAt } from "./lines.ts";

const entrySchema = z.object({
  seq: z.number(),
  at: z.iso.datetime(),
  actor: actorSchema,
  event: z.object({ type: z.string() }),
  key: z.string().optional(),
  previous: z.string().nullable(),
  hash: z.string(),
});

const blobSchema = z.object({
  kind: z.enum(["record", "transcript", "document"]),
  hash: z.string(),
  value: z.unknown(),
});

const BLOB_NAMES = { transcript: say`transcript`, document: say`document` };

/** Every record of these searches is in the journal. */
const RETRIEVALS: Purpose[] = ["search", "short-run", "update", "import", "citations"];
const BATCH = { blobs: 1000, characters: 2 ** 23 };

/** Reads a bundle in order and checks each part as it passes: `entries`, then `blobs`, which reads to the end. */
export class BundleReader {
  readonly header: Header;
  readonly counts = { records: 0, receipts: 0 };
  #ending: { report: BundledReport; digest: string } | undefined;
  #isSealed = false;
  readonly #lines: BundleLines;
  /** The first entry that refers to each blob still to come. */
  readonly #awaited = new Map<string, number>();
  readonly #received = new Map<string, Set<string>>();

  private constructor(lines: BundleLines, header: Header) {
    this.#lines = lines;
    this.header = header;
  }

  static async read<Result>(file: FileInput, use: (reader: BundleReader) => Promise<Result>): Promise<Result> {
    const lines = new BundleLines(file);
    try {
      const first = await lines.next(say`the header of a Lumen bundle`);
      if (typeof first.lumenBundle === "number" && first.lumenBundle > BUNDLE_FORMAT) {
        const message = say`This bundle says it has format ${first.lumenBundle}; this Lumen reads up to ${BUNDLE_FORMAT}.`;
        throw new LumenError("failed", "newer-format", message, { next: say`Upgrade Lumen.` });
      }
      const header = headerSchema.safeParse(first).data;
      if (!header) throw lines.fault(say`It is not the header of a Lumen bundle.`);
      return await use(new BundleReader(lines, header));
    } finally {
      await lines.close();
    }
  }

  get ending(): { report: BundledReport; digest: string } {
    if (!this.#ending) throw new RangeError("The bundle has not been read to its end.");
    return this.#ending;
  }

  async *entries(signal?: AbortSignal): AsyncGenerator<ProjectEntry> {
    let previous: string | null = null;
    for (let seq = 1; seq <= this.header.entries; seq++) {
      signal?.throwIfAborted();
      const name = say`journal entry ${seq}`;
      const line = await this.#lines.next(name);
      const fault = (problem: Prose, cause?: unknown) => this.#lines.fault(problem, name, cause);
      if (!entrySchema.safeParse(line.entry).success) throw fault(say`The entry is missing or malformed.`);
      // The envelope was checked above. The event is checked by its hash, and by being replayed.
      const entry = line.entry as ProjectEntry;
      if (entry.seq !== seq) throw fault(say`The entry is missing: entry ${entry.seq} stands in its place.`);
      try {
        const body = entryBody(entry);
        if (sha256(body) !== entry.hash)
          throw fault(say`This "${entry.event.type}" entry was altered: it does not match its hash.`);
        if (entry.previous !== previous)
          throw fault(say`The chain breaks here: this entry or the one before was replaced.`);
        // Replaying it would write to the prototype of every object in this process.
        if (/"__proto__":|"proposal":"__proto__"/.test(body)) throw fault(say`It has a field that Lumen never writes.`);
        this.#account(entry, fault);
      } catch (error) {
        throw error instanceof BundleFault ? error : fault(say`The event is malformed.`, error);
      }
      previous = entry.hash;
      yield entry;
    }
    this.#received.clear();
    if (previous !== this.header.head) throw this.#lines.fault(say`It is not the last entry that the header names.`);
  }

  #account({ seq, event }: ProjectEntry, fault: (problem: Prose) => BundleFault): void {
    for (const hash of [...citedRecords(event), ...(this.header.full ? citedBlobs(event) : [])])
      if (!this.#awaited.has(hash)) this.#awaited.set(hash, seq);
    if (event.type === "records-withdrawn") this.#received.delete(event.search);
    if (event.type === "records-received") {
      const ids = this.#received.get(event.search) ?? new Set();
      for (const [id] of event.records) ids.add(id);
      this.#received.set(event.search, ids);
    }
    if (event.type !== "receipt") return;
    this.counts.receipts++;
    const { id, purpose, retrieved } = event.receipt;
    const received = this.#received.get(id)?.size ?? (RETRIEVALS.includes(purpose) ? 0 : retrieved);
    if (received !== retrieved)
      throw fault(
        say`Receipt ${id} counts ${formatCount(retrieved)} records, but the journal holds ${formatCount(received)}.`,
      );
  }

  /** With `keep` as "publishable", only what a report is computed from is handed on. */
  async *blobs(keep: "all" | "publishable", signal?: AbortSignal): AsyncGenerator<Blob[]> {
    let batch: Blob[] = [];
    let characters = 0;
    for (;;) {
      const line = await this.#lines.next(say`a record or the report`);
      if ("report" in line) {
        await this.#end(line.report);
        return yield batch;
      }
      const blob = this.#checkedBlob(line, keep);
      if (keep === "all" || blob.kind === "record") batch.push(blob);
      characters += blob.body.length;
      if (batch.length < BATCH.blobs && characters < BATCH.characters) continue;
      signal?.throwIfAborted();
      yield batch;
      [batch, characters] = [[], 0];
    }
  }

  #checkedBlob(line: object, keep: "all" | "publishable"): Blob {
    const stated = blobSchema.safeParse(line).data;
    if (!stated) throw this.#lines.fault(say`It is neither a record nor the report.`);
    const { kind, hash, value } = stated;
    // Whatever it is, it is what the journal refers to if its hash is.
    const record = Object(value) as SourceRecord;
    const fault = (problem: Prose, cause?: unknown) =>
      this.#lines.fault(
        problem,
        kind === "record" ? say`record ${String(record.id).slice(0, 100)}` : BLOB_NAMES[kind],
        cause,
      );
    let blob: Blob;
    try {
      const shown = publishable(record);
      if (kind !== "record") blob = valueBlob(kind, value);
      else blob = keep === "all" ? recordBlob(record) : { kind, hash: hashOf(shown), body: JSON.stringify(shown) };
    } catch (cause) {
      throw fault(say`It is malformed.`, cause);
    }
    if (blob.hash !== hash) throw fault(say`It was altered: it does not match its hash.`);
    const isWithheld = kind === "record" && ("abstractHash" in record || "notesHash" in record);
    if (this.header.full && isWithheld) throw fault(say`Its abstract or notes are missing from a full bundle.`);
    if (!this.#awaited.delete(hash) && !this.header.full) throw fault(say`It was added: no entry awaits it.`);
    if (kind === "record") this.counts.records++;
    return blob;
  }

  async #end(stated: unknown): Promise<void> {
    const [missing] = this.#awaited;
    if (missing) {
      const [hash, seq] = missing;
      throw new BundleFault(entryAt(seq), say`The record or document ${hash}, to which it refers, is missing.`);
    }
    const report = bundledReportSchema.safeParse(stated).data;
    if (!report) throw this.#lines.fault(say`It is malformed.`, say`the report`);
    await this.#lines.next(say`the digest`);
    const digest = this.#lines.digestBefore();
    this.#ending = { report, digest };
    this.#isSealed = this.#lines.text === JSON.stringify({ digest });
    await this.#lines.expectEnd();
  }

  /** Kept until last, since any other check names the place more exactly. */
  checkSeal(): void {
    if (!this.#isSealed)
      throw this.#lines.fault(
        say`It does not match: the header, the report or the digest was altered.`,
        say`the digest`,
      );
  }
}
