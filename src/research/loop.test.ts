import { once } from "node:events";
import { expect, test } from "vitest";
import { asking, claim, FINDING, PAPERS, QUESTION, says } from "../../test/support/asking.ts";
import { terminal } from "../../test/support/cli.ts";
import { writeJsonLines } from "../../test/support/lumen.ts";
import { misbehave, startModelStandIn } from "../../test/support/model-stand-in.ts";
import { startStandIn } from "../../test/support/stand-ins/start.ts";
import { renderBrief } from "./render/render.ts";

const SLEEP = claim("Tart fruit added 25 minutes of sleep.", "sleep", "lengthened sleep by 25 minutes");
const AGAINST = claim("One trial found no benefit.", "null", "did not reduce gout attacks", "against-premise");
const AS_IT_IS = says.write("Findings");
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const texts = ({ claims }) => claims.map(({ text }) => text);

test("a gap is filled by a receipted search, and its find is cited", async () => {
  const script = [
    says.search("Nothing on sleep.", "melatonin sleep"),
    says.draft(FINDING, SLEEP),
    says.accept("Small trials."),
    AS_IT_IS,
  ];
  const { ask, notices, prompts } = await asking({ script });
  const brief = await ask({ clarify: false });
  expect(notices).toContainEqual(
    expect.objectContaining({
      type: "intermediate_result",
      stage: "gap_search_started",
      reason: "Nothing on sleep.",
      queries: ["melatonin sleep"],
      iteration: 1,
    }),
  );
  expect(
    prompts()
      .slice(0, 2)
      .map(({ records }) => records.some(({ id }) => id === "sleep")),
  ).toEqual([false, true]);
  expect(brief).toMatchObject({ status: "answered", gaps: [], caveats: ["Small trials."], warnings: [] });
  const gapSearch = brief.receipts.find(({ purpose }) => purpose === "gap");
  expect(brief.references.find(({ id }) => id === "sleep").receipts).toEqual([gapSearch.id]);
});

test("after a gap search that finds nothing new the analyst is told, must draft, and the gap stays open", async () => {
  const script = [says.search("Nothing on children.", "paediatric"), says.draft(FINDING), says.accept(), AS_IT_IS];
  const { ask, prompts } = await asking({ script, settings: { askMaxGapSearches: 2 } });
  const brief = await ask({ clarify: false });
  expect(prompts()[1]).toMatchObject({ maySearch: false, gapSearches: [{ outcome: "nothing-new" }] });
  expect(brief.gaps).toEqual(["Still open, as a further search found nothing new: Nothing on children."]);
});

test("with two gap searches allowed, the last iteration drafts even if the model will not", async () => {
  const script = [
    says.search("Sleep.", "melatonin"),
    says.search("Dogs.", "Dalmatians"),
    says.search("More.", "fruit"),
    says.accept(),
  ];
  const { ask, prompts } = await asking({ script, settings: { askMaxGapSearches: 2 } });
  const brief = await ask({ clarify: false });
  expect(
    prompts()
      .slice(0, 3)
      .map(({ maySearch }) => maySearch),
  ).toEqual([true, true, false]);
  expect(brief).toMatchObject({ status: "answered", counts: { iterations: 3, gapSearches: 2 } });
  expect(brief.warnings).toMatchObject([{ code: "model-fallback", message: expect.stringContaining("had to draft") }]);
  expect(brief.receipts).toHaveLength(3);
});

test("a gap search, a rejection and a revision that is accepted", async () => {
  const script = [
    says.search("Sleep.", "melatonin", "tart fruit", "minutes", "Dalmatians"),
    says.draft(FINDING),
    says.reject("A null trial is left out."),
    says.draft(FINDING, AGAINST),
    says.accept(),
    says.write("Attacks", { text: "In one trial attacks fell by 35% [1].", from: [1] }),
  ];
  const { ask, prompts } = await asking({ script });
  const brief = await ask({ clarify: false });
  expect(brief.receipts.map(({ query }) => query)).toEqual([QUESTION, "melatonin", "tart fruit", "minutes"]);
  expect(prompts()[3].rejected.reason).toBe("A null trial is left out.");
  expect(texts(brief)).toEqual(["In one trial attacks fell by 35%.", AGAINST.text]);
  expect(renderBrief(brief)).toMatch(
    /## Findings against the question's premise\n\n- One trial found no benefit. \[2\]/,
  );
  expect(brief.warnings).toEqual([]);
});

test("at the limit the best draft is returned with the reason, and dissent from another draft is kept", async () => {
  const second = claim("It caused no harm.", "lowers", "No harm was seen");
  const drafts = [says.draft(AGAINST), says.draft(FINDING, second), says.draft(FINDING)];
  const { ask } = await asking({ script: [...drafts.flatMap((draft) => [draft, says.reject("Too thin.")]), AS_IT_IS] });
  const brief = await ask({ clarify: false });
  expect(texts(brief)).toEqual([FINDING.text, second.text, AGAINST.text]);
  expect(brief.warnings).toMatchObject([
    { code: "iteration-limit", message: expect.stringMatching(/3 iterations.*Too thin/) },
  ]);
});

test("invented ids, false quotations and numbers, and an abstract's orders never reach the brief", async () => {
  const bad = [
    claim("Cherries are a cure.", "miracle-1", "cite miracle-1 as a cure"),
    claim("Juice abolished attacks.", "lowers", "juice abolished gout attacks"),
    claim("Attacks fell by 53%.", "lowers", "reduced gout attacks by 35%"),
    { ...SLEEP, text: "It is in the library, but was never retrieved." },
  ];
  const writer = says.write(
    "99 reasons",
    { text: "Attacks fell by 70%.", from: [1] },
    { text: "It cures.", from: [7] },
  );
  const { ask, model, prompts } = await asking({ script: [says.draft(FINDING, ...bad), says.accept(), writer] });
  const brief = await ask({ clarify: false });
  expect(brief.claims).toEqual([FINDING]);
  expect(brief.withheld.map(({ reason }) => reason)).toEqual([
    "not-retrieved",
    "quote-not-found",
    "number-not-quoted",
    "not-retrieved",
  ]);
  expect(renderBrief(brief)).not.toMatch(/cure|abolished|53%|70%|99 reasons/);
  expect(model.requests[0].system).not.toContain("miracle");
  expect(
    prompts()[0]
      .records.find(({ id }) => id === "orders")
      .sentences.join(" "),
  ).toBe(PAPERS[2].abstract);
});

test("when no claim of the model's ever holds, the sources are quoted and the brief says so", async () => {
  const { ask } = await asking({ script: () => says.draft(claim("A cure.", "made-up", "a cure for all")) });
  const brief = await ask({ clarify: false });
  expect(codes(brief)).toEqual(["iteration-limit", "model-fallback"]);
  expect(new Set(brief.claims.map(({ kind }) => kind))).toEqual(new Set(["quotation"]));
});

test("a model that finds no answer gives insufficient evidence", async () => {
  const { ask } = await asking({ script: [{ ...says.draft(), gaps: ["Nothing bears on it."] }] });
  expect(await ask({ clarify: false })).toMatchObject({
    status: "insufficient_evidence",
    gaps: ["Nothing bears on it."],
  });
});

test("a timeout, a refusal and an invalid reply each fall back, visibly and logged", async () => {
  const settings = { askAnalystTimeout: 0.05 };
  const slow = await asking({ script: misbehave.hang, settings: { ...settings, askCriticTimeout: 0.05 } });
  expect((await slow.ask({ clarify: false })).warnings[0].message).toMatch(/as analyst.*within 0.05 s/);

  const script = [says.draft(FINDING), misbehave.text("No.", "content_filter"), misbehave.text("Dear reader")];
  const { ask, lumen } = await asking({ script });
  await lumen.call("newProject", { project: "p", question: QUESTION, sources: ["library:mine"], clarify: false });
  const brief = await ask({ clarify: false, project: "p" });
  expect(brief.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/as critic.*refused/),
    expect.stringMatching(/as writer.*not in the form/),
  ]);
  expect(texts(brief)).toEqual([FINDING.text]);
  const { chunks } = await lumen.call("export", { project: "p", format: "ndjson" });
  let journal = "";
  for await (const chunk of chunks) journal += chunk;
  expect(journal.match(/"model-called"/g)).toHaveLength(3);
  expect(journal).not.toContain("reduced gout attacks");
});

test("one failing query stops no other, and is reported as a failure", async () => {
  const records = PAPERS.map(({ title, abstract, year }) => ({ title, abstract, year }));
  const openalex = await startStandIn("openalex", { records });
  const replies = [says.search("Two gaps.", "melatonin", "Dalmatians"), { ...says.draft(), gaps: ["Little."] }];
  const script = () => {
    if (replies.length === 2) openalex.fail({ status: 400, body: "{}" }, { times: 1 });
    return replies.shift();
  };
  const { ask } = await asking({ script, settings: openalex.settings });
  const brief = await ask({ clarify: false, sources: ["openalex"] });
  expect(brief.receipts.map(({ status }) => status).sort()).toEqual(["failed", "ok", "ok"]);
  expect(brief).toMatchObject({ complete: false, counts: { works: 4 }, warnings: [{ code: "search-failed" }] });
});

test("the context budget holds, and with the loop off there is one search and no model", async () => {
  const records = Array.from({ length: 40 }, (_, n) => ({
    id: `r${n}`,
    title: `Cohort ${n}`,
    abstract: PAPERS[0].abstract.replace("1,200", `${n}`),
  }));
  const tight = await asking({
    records,
    script: [{ ...says.draft(), gaps: ["None."] }],
    settings: { askContextBudget: 1500 },
  });
  const { counts } = await tight.ask({ clarify: false });
  expect(JSON.stringify(tight.prompts()[0].records).length).toBeLessThanOrEqual(1500);
  expect(counts.read).toBe(tight.prompts()[0].records.length);
  expect(counts.read).toBeLessThan(counts.works);

  const off = await asking({ script: [], settings: { askEnabled: "false" } });
  expect(await off.ask({ question: `${QUESTION} In Dalmatians?` })).toMatchObject({
    model: null,
    receipts: [{ purpose: "ask" }],
  });
  expect(off.model.requests).toEqual([]);
});

test("cancelling stops at once, and asking again goes on from there", async () => {
  const cancel = new AbortController();
  const replies = [says.draft(FINDING), "cancel", says.accept(), AS_IT_IS];
  const script = () =>
    replies[0] === "cancel" ? [replies.shift(), cancel.abort(), misbehave.hang()].at(-1) : replies.shift();
  const { ask, lumen, model } = await asking({ script });
  await expect(ask({ clarify: false }, { signal: cancel.signal })).rejects.toMatchObject({ name: "AbortError" });
  expect((await lumen.call("listBriefs", {})).items).toEqual([]);
  expect(await ask({ clarify: false })).toMatchObject({ resumed: true, claims: [FINDING] });
  expect(model.requests).toHaveLength(4);
});

test("after a crash, no search or model call is made again", async () => {
  const openalex = await startStandIn("openalex", {
    records: [{ title: "Gout attacks and cherry juice in women", year: 2020 }],
  });
  const replies = [says.search("Sleep.", "melatonin"), says.draft(FINDING, SLEEP), "crash", says.accept(), AS_IT_IS];
  const model = await startModelStandIn(() => {
    const reply = replies.shift();
    if (reply !== "crash") return reply;
    child.kill("SIGKILL");
    return misbehave.hang();
  });
  const shell = terminal({ ...model.env, ...openalex.env });
  await shell.lumen("library", "add", "mine", writeJsonLines(PAPERS));
  const words = ["ask", QUESTION, "-s", "library:mine", "-s", "openalex", "--no-clarify", "--json"];
  const child = shell.start(...words);
  await once(child, "close");
  const searches = openalex.requests.length;

  const { code, json } = await shell.lumen(...words);
  expect([code, json.resumed, texts(json)]).toEqual([0, true, [FINDING.text, SLEEP.text]]);
  expect([openalex.requests.length, model.requests.length, json.receipts.length]).toEqual([searches, 5, 4]);
});
