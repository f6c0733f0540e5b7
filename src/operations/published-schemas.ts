import type { z } from "zod";
import { boxSchema } from "../review/grounding/box.ts";
import { outcomeClassSchema } from "../review/remedies/remedy.ts";
import { receiptSchema } from "../review/search/receipt.ts";
import { streamEventSchema } from "./stream-events.ts";

/** The shapes that other programs build on. Each is served at `/schemas/NAME.json`. */
export const PUBLISHED_SCHEMAS: Record<string, z.ZodType> = {
  box: boxSchema,
  receipt: receiptSchema,
  event: streamEventSchema,
  outcome: outcomeClassSchema,
};
