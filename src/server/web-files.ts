import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import type { ServerEnv } from "./guards.ts";

/** Where the page's template wants the nonce for its styles. */
const NONCE_PLACE = "LUMEN_STYLE_NONCE";

/** The web app's files, which hold no data and so need no token. */
export function webFiles(): Hono<ServerEnv> {
  const root = fileURLToPath(new URL("./web", import.meta.url));
  return new Hono<ServerEnv>()
    .get(
      "/assets/*",
      compress(),
      async (c, next) => {
        await next();
        // Each name holds a hash of the file's content.
        if (c.res.ok) c.header("Cache-Control", "max-age=31536000, immutable");
      },
      serveStatic({ root }),
      (c) => c.notFound(),
    )
    .get("*", async (c, next) => {
      // Every other address is a view of the app.
      if (/^\/(api|mcp)(\/|$)/.test(c.req.path)) return next();
      const page = await readFile(join(root, "index.html"), "utf8").catch(() => {
        throw new LumenError("not-found", "no-web-app", say`The web app has not been built.`, {
          next: byDoor({ terminal: "Run `npm run build`.", screen: say`Build it on the server's machine.` }),
        });
      });
      return c.html(page.replaceAll(NONCE_PLACE, c.get("nonce")), 200, { "Cache-Control": "no-store" });
    });
}
