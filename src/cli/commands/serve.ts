import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { serve } from "../../server/serve.ts";
import { keepHeapSmall } from "../heap.ts";
import { collect, wholeNumber } from "../options.ts";
import { printJson, printText } from "../output.ts";
import { action } from "../session.ts";

interface Options {
  port: number;
  host: string;
  allowHost?: string[];
  sample?: boolean;
  open?: boolean;
}

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port > 65_535) throw new InvalidArgumentError("A port is at most 65535.");
  return port;
}

export function defineServe(command: Command): void {
  command
    .option("--port <number>", "the port; 0 takes any free one", portNumber, 8080)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--allow-host <name>", "another host name to answer to, as behind a proxy; repeat for more", collect)
    .option("--sample", "first make the fictional sample project, if it is not there")
    .option("--open", "open the web app in your browser, when run from a terminal")
    .action(
      action<Options>(async (session, { port, host, allowHost = [], sample, open }) => {
        await keepHeapSmall();
        const view = sample ? `projects/${(await session.call("createSample", {})).project}` : "";
        const { url, token, close } = await serve({ home: session.lumen.home, port, host, allowHosts: allowHost });
        // A browser keeps what follows "#" to itself, so the token reaches no log.
        const link = `${url}/${view}#token=${token}`;
        if (session.json) printJson({ url, token, link }, 0);
        else
          printText(
            `Lumen is running. This link signs you in:\n\n  ${link}\n\nThe HTTP API is described at ${url}/openapi.json. Ctrl-C stops the server.`,
          );
        const tidy =
          open && session.interactive ? await (await import("../open-browser.ts")).openPrivately(link) : undefined;
        if (!session.signal.aborted) await once(session.signal, "abort");
        await tidy?.();
        await close();
      }),
    );
}
