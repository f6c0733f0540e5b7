import { LumenError, messageOf } from "../base/errors.ts";
import { byDoor, type Prose, say } from "../base/phrase.ts";
import { sentences } from "../base/wording.ts";
import { type DiskFault, faultOf } from "../files/disk-fault.ts";

type Explanation = readonly [code: string, message: Prose, next: Prose];

const DISK_FAULTS: Record<DiskFault, Explanation> = {
  "disk-full": [
    "disk-full",
    say`The disk is full`,
    byDoor({
      terminal: "Free some space and repeat the command.",
      screen: say`Free some space on the server's machine and try again.`,
    }),
  ],
  "read-only": [
    "home-not-writable",
    say`Lumen cannot write to its home folder`,
    byDoor({
      terminal: "Check that it is a folder you may write to, or set LUMEN_HOME to one.",
      screen: say`Check that the server may write to that folder.`,
    }),
  ],
  damaged: [
    "damaged-journal",
    say`The journal is damaged`,
    say`Keep a copy of the home folder, then restore it from a backup or open a full bundle in a new home.`,
  ],
  "disk-failed": [
    "disk-error",
    say`The disk refused a read or write`,
    byDoor({
      terminal: "Check its free space and health, then repeat the command.",
      screen: say`Check its free space and health, then try again.`,
    }),
  ],
  busy: ["home-busy", say`Another process is holding a file of the home folder`, say`Try again when it has finished.`],
};

// PostgreSQL's codes: shutting down, sign-in refused, no such database, disk full, read-only, and no privilege.
const SERVER_SIGNS =
  /ECONNREFUSED|ECONNRESET|Connection terminated|connection error|^(57P0\d|28P01|28000|3D000|53100|25006|42501) /;
const SERVER_FAULT: Explanation = [
  "database-unavailable",
  say`The journal's database server cannot be used`,
  byDoor({
    terminal: "Check the server and LUMEN_DATABASE_URL, then repeat the command.",
    screen: say`Check the database server and its address, then try again.`,
  }),
];

function explained([code, message, next]: Explanation, cause: unknown, detail: Prose = messageOf(cause)): LumenError {
  const kept: Prose = code === "damaged-journal" ? say`Nothing was changed.` : say`What was reported done is kept.`;
  return new LumenError("failed", code, say`${message} (${detail}).`, { next: sentences(next, kept), cause });
}

export const damagedJournal = (detail: Prose): LumenError => explained(DISK_FAULTS.damaged, undefined, detail);

/** Puts a failure of the disk or the database server in the user's terms. Any other error is returned as it is. */
export function explainStorageError(error: unknown): unknown {
  if (error instanceof LumenError || !(error instanceof Error)) return error;
  const code = Reflect.get(error, "code");
  if (SERVER_SIGNS.test(`${code} ${error.message}`)) return explained(SERVER_FAULT, error);
  // Any other error, such as JSON that does not parse, says nothing about the disk.
  return "syscall" in error || code === "ERR_SQLITE_ERROR" ? explainDiskError(error) : error;
}

export function explainDiskError(error: unknown): unknown {
  const fault = faultOf(error);
  return fault ? explained(DISK_FAULTS[fault], error) : error;
}

/** Parses JSON that the journal wrote. The caller names its type. */
export function parseStored<Value>(text: string): Value {
  try {
    return JSON.parse(text);
  } catch {
    throw damagedJournal(say`something that it holds cannot be read`);
  }
}
