import type { Profile } from "./profile.ts";

export interface Group {
  members: Profile[];
  reasons: Set<string>;
  /** Records that the researcher keeps out of this group. */
  barred: Profile[];
}

/** Disjoint groups of records. Each record starts in a group of its own. */
export class Groups {
  readonly #groups = new Map<Profile, Group>();

  of(profile: Profile): Group {
    return this.#groups.getOrInsertComputed(profile, () => ({ members: [profile], reasons: new Set(), barred: [] }));
  }

  /** False when the two are one group already, or the researcher keeps them apart. */
  canJoin(a: Profile, b: Profile): boolean {
    const [one, other] = [this.of(a), this.of(b)];
    return one !== other && !one.barred.some((profile) => this.of(profile) === other);
  }

  join(a: Profile, b: Profile, reason: string): void {
    const [one, other] = [this.of(a), this.of(b)];
    const [kept, absorbed] = one.members.length >= other.members.length ? [one, other] : [other, one];
    for (const member of absorbed.members) {
      kept.members.push(member);
      this.#groups.set(member, kept);
    }
    for (const profile of absorbed.barred) kept.barred.push(profile);
    for (const earlier of absorbed.reasons) kept.reasons.add(earlier);
    kept.reasons.add(reason);
  }

  bar(a: Profile, b: Profile): void {
    this.of(a).barred.push(b);
    this.of(b).barred.push(a);
  }

  merged(): Group[] {
    return [...new Set(this.#groups.values())].filter(({ members }) => members.length > 1);
  }
}
