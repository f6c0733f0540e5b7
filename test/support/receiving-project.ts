import { onTestFinished } from "vitest";
import { inEnglish } from "../../src/base/phrase.ts";
import { Adapters } from "../../src/compose/adapters.ts";
import { catalogue } from "../../src/operations/catalogue.ts";
import { perform } from "../../src/operations/operation.ts";
import { settle } from "../../src/review/papers/works.ts";
import { Project } from "../../src/review/project/project.ts";
import { blankReceipt } from "../../src/review/search/receipt.ts";
import { recordsReceived } from "../../src/review/search/retrieval.ts";
import { SettingsStore } from "../../src/settings/settings-store.ts";

/** Gives a function that starts a project, into which a test puts records as if any source had found them. */
export function receivingProject() {
  const adapters = new Adapters(undefined, new SettingsStore(undefined, {}, process.env), {});
  onTestFinished(() => adapters.close());
  const context = { ...adapters.shared, actor: { name: "Ada", role: "researcher" }, local: true, notify() {} };
  let started = 0;
  return async () => {
    const id = `p${started++}`;
    const call = async (name, input, options) =>
      inEnglish(await perform(name, catalogue[name], { ...context, ...options }, { project: id, ...input }));
    await call("newProject", {
      question: "Does diet prevent gout?",
      sources: ["pubmed"],
      strategy: "gout",
      clarify: false,
    });
    async function receive(source, records) {
      const project = await Project.open(context, id);
      const info = { id: source, name: source, platform: source, kind: "database" };
      const draft = blankReceipt(project, info, { text: "gout", diagnostics: [], filters: [], link: null }, "search");
      const { event, blobs } = recordsReceived(draft, records);
      await project.append([event], { blobs });
      return inEnglish(await settle(project, [draft]))[0];
    }
    return {
      call,
      receive,
      open: () => Project.open(context, id),
      rebuild: async () => (await context.journal()).rebuild(id),
    };
  };
}
