import { expect, test } from "vitest";
import { explainStorageError } from "./storage-error.ts";

test.each([
  ["URI malformed", {}, undefined],
  ["permission denied for table events", { code: "42501" }, "database-unavailable"],
  ["could not extend file: No space left on device", { code: "53100" }, "database-unavailable"],
  ["ENOSPC: no space left on device, write", { code: "ENOSPC", syscall: "write" }, "disk-full"],
])("%s is blamed on the right thing", (message, fields, code) => {
  expect(explainStorageError(Object.assign(new Error(message), fields)).code).toBe(code);
});
