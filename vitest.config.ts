import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test,web}/**/*.test.ts"],
    exclude: ["**/*.{shared,service}.test.ts", "**/node_modules/**"],
    globalSetup: ["test/support/build-first.ts"],
    setupFiles: ["test/support/setup.ts"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
