import { hashOf } from "../../base/hash.ts";
import type { ProjectJournal } from "./context.ts";
import type { Project } from "./project.ts";

const MOST_PROJECTS = 3;

/** Keeps one costly value for each of the projects used last, for as long as their journal is open. */
export class ProjectCache<Value> {
  readonly #byJournal = new WeakMap<ProjectJournal, Map<string, { signature: string; value: Value }>>();

  /** The value, if it was made from the same `inputs`. */
  get(project: Project, inputs: unknown): Value | undefined {
    const entry = this.#byJournal.get(project.journal)?.get(project.id);
    return entry?.signature === signatureOf(project, inputs) ? entry.value : undefined;
  }

  /** The value, whatever it was made from. */
  last(project: Project): Value | undefined {
    return this.#byJournal.get(project.journal)?.get(project.id)?.value;
  }

  set(project: Project, inputs: unknown, value: Value): void {
    const others = [...(this.#byJournal.get(project.journal) ?? [])].filter(([id]) => id !== project.id);
    const entry = { signature: signatureOf(project, inputs), value };
    this.#byJournal.set(project.journal, new Map([...others.slice(1 - MOST_PROJECTS), [project.id, entry]]));
  }

  forget(project: Project): void {
    this.#byJournal.get(project.journal)?.delete(project.id);
  }
}

/** For values that take long enough for calls to overlap. Those share the work. */
export class SharedWork<Value> extends ProjectCache<Promise<Value>> {
  /** Work that failed, or that another caller cancelled, is done again. So is work that no longer `serves`. */
  async resultOf(
    project: Project,
    inputs: unknown,
    work: () => Promise<Value>,
    serves = (_: Value) => true,
  ): Promise<Value> {
    const begun = this.get(project, inputs);
    const kept = begun && (await begun.catch(() => undefined));
    if (kept && serves(kept)) return kept;
    const working = work();
    this.set(project, inputs, working);
    return working;
  }
}

// A project can be deleted and another started under its id.
const signatureOf = ({ state }: Project, inputs: unknown): string => hashOf([state.createdAt, inputs]);
