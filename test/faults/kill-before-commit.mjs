// Loaded with --import, it kills the process just before the journal's commit number KILL_BEFORE_COMMIT.
import { StatementSync } from "node:sqlite";

const { run } = StatementSync.prototype;
let commits = 0;

StatementSync.prototype.run = function (...values) {
  if (this.sourceSQL === "commit" && ++commits === Number(process.env.KILL_BEFORE_COMMIT))
    process.kill(process.pid, "SIGKILL");
  return run.apply(this, values);
};
