import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { LumenError } from "../base/errors.ts";
import { byDoor, say } from "../base/phrase.ts";
import type { Service } from "../compose/service.ts";
import type { Grant } from "../journal/tokens.ts";

export interface ServerEnv {
  Variables: { grant: Grant; secret: string; nonce: string };
}

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
const REQUESTS_PER_SECOND = 200;
const LARGEST_BURST = 1000;

/** Refuses a request that a page on another site made, directly or by pointing its own name at this machine. */
export function checkHostAndOrigin(publicHosts: readonly string[]): MiddlewareHandler {
  const names = [...LOOPBACK_NAMES, ...publicHosts.map((name) => name.toLowerCase())];
  return (c, next) => {
    const { host, hostname } = new URL(c.req.url);
    if (!names.includes(hostname)) {
      throw new LumenError("forbidden", "unknown-host", say`This server does not answer to that host name.`, {
        next: byDoor({
          terminal: "Use 127.0.0.1, or start the server with --allow-host NAME.",
          screen: say`Use 127.0.0.1, or have this host name allowed when the server is started.`,
        }),
      });
    }
    const origin = c.req.header("Origin");
    if (origin !== undefined && URL.parse(origin)?.host !== host) {
      throw new LumenError("forbidden", "foreign-origin", say`Pages on other sites may not call this server.`, {
        next: say`Call it from a program, or from its own web app.`,
      });
    }
    return next();
  };
}

/** The editor makes style elements as it runs, so the page gets a nonce for those. Scripts need none. */
export const protectPages: MiddlewareHandler<ServerEnv> = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: [
      "'self'",
      (c) => {
        c.set("nonce", crypto.randomUUID());
        return `'nonce-${c.get("nonce")}'`;
      },
    ],
    imgSrc: ["'self'", "blob:", "data:"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

export const tokenRefused = () =>
  new LumenError("unauthenticated", "token-required", say`This needs a token that is valid and not revoked.`, {
    next: byDoor({
      terminal:
        "Open the link that `lumen serve` printed, or send `Authorization: Bearer TOKEN` with one from `lumen token create`.",
      screen: say`Open the link that the server printed when it started, or sign in with a token.`,
    }),
  });

/** Finds who is calling, and limits their rate. All callers without a valid token share one allowance. */
export function authenticate(service: Service): MiddlewareHandler<ServerEnv> {
  const buckets = new Map<string, { left: number; at: number }>();
  return async (c, next) => {
    const secret = c.req.header("Authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? "";
    const grant = secret ? await service.grantOf(secret) : undefined;

    const now = performance.now();
    const caller = grant ? `${grant.role} ${grant.name}` : "";
    const { left, at } = buckets.get(caller) ?? { left: LARGEST_BURST, at: now };
    const allowance = Math.min(LARGEST_BURST, left + ((now - at) / 1000) * REQUESTS_PER_SECOND);
    if (allowance < 1)
      throw new LumenError("too-many", "rate-limited", say`A token may make ${REQUESTS_PER_SECOND} requests a second.`);
    buckets.set(caller, { left: allowance - 1, at: now });

    if (!grant) throw tokenRefused();
    c.set("grant", grant);
    c.set("secret", secret);
    c.header("Cache-Control", "no-store");
    await next();
  };
}

export const limitBody = (megabytes: number): MiddlewareHandler =>
  bodyLimit({
    maxSize: megabytes * 1024 * 1024,
    onError() {
      throw new LumenError("too-large", "body-too-large", say`This request's body may be at most ${megabytes} MB.`, {
        next: byDoor({
          terminal: "Split it, compress a file with gzip, or use the terminal, which reads files of any size.",
          screen: say`Split it, or compress the file with gzip.`,
        }),
      });
    },
  });
