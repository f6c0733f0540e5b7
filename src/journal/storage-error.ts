import { LumenError, messageOf } from "../base/errors.ts";

const FAULTS: [signs: RegExp, code: string, message: string, next: string][] = [
  [/ENOSPC|EDQUOT|disk is full/, "disk-full", "The disk is full.", "Free some space and repeat the command."],
  [
    /EROFS|EACCES|EPERM|ENOTDIR|EEXIST|readonly database|unable to open database|Failed to open database: unable/,
    "home-not-writable",
    "Lumen cannot write to its home folder.",
    "Check that it is a folder you may write to, or set LUMEN_HOME to one.",
  ],
  [
    /disk image is malformed|file is not a database/,
    "damaged-journal",
    "A database file in the home folder is damaged.",
    "Keep a copy of the folder, then restore it from a backup or open a full bundle in a new home.",
  ],
  [
    /disk I\/O error|EFBIG|\bEIO\b/,
    "disk-error",
    "The disk refused a read or write.",
    "Check its free space and health, then repeat the command.",
  ],
  [
    /database is locked/,
    "home-busy",
    "Another process has held the journal for over a minute.",
    "Try again when it has finished.",
  ],
  [
    /ECONNREFUSED|ECONNRESET|Connection terminated|connection error|57P0\d|28P01|28000|3D000/,
    "database-unavailable",
    "The journal's database server cannot be used.",
    "Check the server and LUMEN_DATABASE_URL, then repeat the command.",
  ],
];

/** Puts a failure of the disk or the database server in the user's terms. Any other error is returned as it is. */
export function explainStorageError(error: unknown): unknown {
  if (error instanceof LumenError || !(error instanceof Error)) return error;
  const text = `${Reflect.get(error, "code")} ${error.message}`;
  const fault = FAULTS.find(([signs]) => signs.test(text));
  if (!fault) return error;
  const [, code, message, next] = fault;
  return new LumenError("failed", code, `${message} (${messageOf(error)})`, {
    next: `${next} What was reported done is kept.`,
    cause: error,
  });
}
