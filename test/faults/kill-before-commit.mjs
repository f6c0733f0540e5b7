// Loaded with --import, it kills the process just before the journal's commit number KILL_BEFORE_COMMIT.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const driver = createRequire(import.meta.url).resolve("@photostructure/sqlite");
const binding = createRequire(driver)("node-gyp-build")(join(dirname(driver), ".."));
let commits = 0;

// The native methods cannot be replaced, so the class is, before the driver's own module reads it.
const Native = binding.DatabaseSync;
binding.DatabaseSync = new Proxy(Native, {
  construct(_, args) {
    const connection = new Native(...args);
    const prepare = (sql) => {
      const statement = Native.prototype.prepare.call(connection, sql);
      if (sql !== "commit") return statement;
      return {
        columns: () => [],
        run() {
          if (++commits === Number(process.env.KILL_BEFORE_COMMIT)) process.kill(process.pid, "SIGKILL");
          return statement.run();
        },
      };
    };
    return Object.defineProperty(connection, "prepare", { value: prepare });
  },
});
