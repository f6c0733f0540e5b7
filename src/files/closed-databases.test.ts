import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { libraryProject, madeUpRecords } from "../../test/support/lumen.ts";
import { releaseClosedDatabases } from "./closed-databases.ts";

const openFiles = () =>
  readdirSync("/proc/self/fd")
    .map((number) => `/proc/self/fd/${number}`)
    .flatMap((link) => (existsSync(link) ? [readlinkSync(link)] : []));

// Linux can show which files are open, and so whether Windows would let them be deleted.
test.runIf(process.platform === "linux")("as on Windows, no file stays open once it is to be deleted", async () => {
  const lumen = await libraryProject(madeUpRecords(30));
  await lumen.call("test", {});
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const inHome = () => openFiles().filter((path) => path.startsWith(lumen.home));
  expect(inHome().join()).toContain("mine.sqlite");

  await lumen.libraries.remove("mine");
  expect(inHome().join()).not.toContain("mine.sqlite");
  await lumen.close();
  await releaseClosedDatabases();
  expect(inHome()).toEqual([]);
});
