import { LumenError, messageOf } from "../base/errors.ts";
import { type DiskFault, faultOf } from "../files/disk-fault.ts";

type Explanation = readonly [code: string, message: string, next: string];

const DISK_FAULTS: Record<DiskFault, Explanation> = {
  "disk-full": ["disk-full", "The disk is full", "Free some space and repeat the command."],
  "read-only": [
    "home-not-writable",
    "Lumen cannot write to its home folder",
    "Check that it is a folder you may write to, or set LUMEN_HOME to one.",
  ],
  damaged: [
    "damaged-journal",
    "The journal is damaged",
    "Keep a copy of the home folder, then restore it from a backup or open a full bundle in a new home.",
  ],
  "disk-failed": [
    "disk-error",
    "The disk refused a read or write",
    "Check its free space and health, then repeat the command.",
  ],
  busy: ["home-busy", "Another process is holding a file of the home folder", "Try again when it has finished."],
};

// PostgreSQL's codes: shutting down, sign-in refused, no such database, disk full, read-only, and no privilege.
const SERVER_SIGNS =
  /ECONNREFUSED|ECONNRESET|Connection terminated|connection error|^(57P0\d|28P01|28000|3D000|53100|25006|42501) /;
const SERVER_FAULT: Explanation = [
  "database-unavailable",
  "The journal's database server cannot be used",
  "Check the server and LUMEN_DATABASE_URL, then repeat the command.",
];

function explained([code, message, next]: Explanation, cause: unknown): LumenError {
  const kept = code === "damaged-journal" ? "Nothing was changed." : "What was reported done is kept.";
  return new LumenError("failed", code, `${message} (${messageOf(cause)}).`, { next: `${next} ${kept}`, cause });
}

export const damagedJournal = (detail: string): LumenError => explained(DISK_FAULTS.damaged, detail);

/** Puts a failure of the disk or the database server in the user's terms. Any other error is returned as it is. */
export function explainStorageError(error: unknown): unknown {
  if (error instanceof LumenError || !(error instanceof Error)) return error;
  const code = Reflect.get(error, "code");
  if (SERVER_SIGNS.test(`${code} ${error.message}`)) return explained(SERVER_FAULT, error);
  // In any other error, a word such as "malformed" says nothing about the disk.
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
    throw damagedJournal("something that it holds cannot be read");
  }
}
