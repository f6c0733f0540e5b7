import { type Prose, say } from "../../base/phrase.ts";
import type { Status } from "./receipt.ts";

export const STATUS_NAMES: Record<Status, Prose> = {
  ok: say`ok`,
  empty: say`empty`,
  partial: say`partial`,
  failed: say`failed`,
  skipped: say`skipped`,
};
