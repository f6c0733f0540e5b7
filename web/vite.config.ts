import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // The server puts each response's nonce in this word's place.
  html: { cspNonce: "LUMEN_STYLE_NONCE" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    license: { fileName: "LICENSES.md" },
    // The first versions with light-dark().
    target: ["chrome123", "firefox128", "safari17.5"],
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
