import { createHash } from "node:crypto";
import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { LumenError } from "../../base/errors.ts";
import { inEnglish, say } from "../../base/phrase.ts";
import type { Download } from "../../files/download.ts";
import { publishable } from "../../journal/entry.ts";
import type { Project } from "../../review/project/project.ts";
import { reportAsMarkdown } from "../render/markdown.ts";
import { buildReport, REPORT_EDITION } from "../report.ts";
import { citedBlobs, citedRecords } from "./cited.ts";
import { BUNDLE_FORMAT, BUNDLE_LIMITS, type BundledReport, type Header } from "./format.ts";

const ATTEMPTS = 3;
const CHUNK_CHARACTERS = 2 ** 20;

/** A report of exactly the entries that go into the bundle. The tables that it reads follow the latest entry. */
async function steadyReport(project: Project): Promise<BundledReport> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    await project.refresh();
    const report = inEnglish(await buildReport(project));
    if ((await project.journal.seq(project.id)) !== report.seq) continue;
    return { edition: REPORT_EDITION, flow: report.flow, markdown: reportAsMarkdown(report) };
  }
  throw new LumenError("conflict", "project-changing", say`Project "${project.id}" is being written to.`, {
    next: say`Export the bundle when its searches have ended.`,
  });
}

async function* contents({ journal, id }: Project, header: Header, report: BundledReport): AsyncGenerator<string[]> {
  yield [JSON.stringify(header)];
  const wanted = new Set<string>();
  for await (const entry of journal.allEntries(id)) {
    for (const hash of citedRecords(entry.event)) wanted.add(hash);
    for (const hash of header.full ? citedBlobs(entry.event) : []) wanted.add(hash);
    yield [JSON.stringify({ entry })];
    if (entry.seq === header.entries) break;
  }
  for await (const page of journal.allBlobs(id)) {
    yield page
      .filter(({ hash }) => wanted.delete(hash) || header.full)
      .map(({ kind, hash, body }) => {
        const value = header.full ? body : JSON.stringify(publishable(JSON.parse(body)));
        return `{"kind":"${kind}","hash":"${hash}","value":${value}}`;
      });
  }
  const [missing] = wanted;
  if (missing)
    throw new LumenError("failed", "damaged-journal", say`Project "${id}" refers to ${missing}, which is missing.`);
  yield [JSON.stringify({ report })];
}

async function* sealed(pages: AsyncIterable<string[]>): AsyncGenerator<Uint8Array> {
  const digest = createHash("sha256");
  let [text, total] = ["", 0];
  function take(): Uint8Array {
    const bytes = Buffer.from(text);
    digest.update(bytes);
    text = "";
    return bytes;
  }
  for await (const lines of pages) {
    for (const line of lines) {
      total += line.length + 1;
      // A backup that could not be opened would be worse than none.
      if (total > BUNDLE_LIMITS.characters || line.length > BUNDLE_LIMITS.lineCharacters) {
        throw new LumenError("too-large", "bundle-too-large", say`The project is too large for a bundle.`, {
          next: say`Back up its database, and publish the report and the papers.`,
        });
      }
      text += `${line}\n`;
    }
    if (text.length >= CHUNK_CHARACTERS) yield take();
  }
  yield take();
  yield Buffer.from(`${JSON.stringify({ digest: digest.digest("hex") })}\n`);
}

/** It holds no time of its own, so the same journal always gives the same digest. */
export async function writeBundle(project: Project, full: boolean): Promise<Download> {
  const report = await steadyReport(project);
  const header = { lumenBundle: BUNDLE_FORMAT, project: project.id, full, entries: project.seq, head: project.hash };
  async function* chunks() {
    const lines = Readable.from(sealed(contents(project, header, report)), { highWaterMark: 2 });
    // An error reaches the loop that reads the last stream, so the callback has nothing to add.
    yield* pipeline(lines, createGzip({ level: 1, chunkSize: CHUNK_CHARACTERS }), () => {});
  }
  return { fileName: `${project.id}${full ? "-full" : ""}.lumen.gz`, mediaType: "application/gzip", chunks: chunks() };
}
