import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

// Tests that need the evaluation data (*.shared.test.ts) or a running service or browser (*.service.test.ts).
export default defineConfig({
  test: {
    ...base.test,
    include: ["{src,test,web}/**/*.{shared,service}.test.ts"],
    exclude: ["**/node_modules/**"],
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
