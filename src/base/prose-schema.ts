import { z } from "zod";
import { isProse } from "./phrase.ts";

/** Published as a string, which is what every caller gets unless it asks for phrases. */
export const proseSchema = z.unknown().refine(isProse, "Expected text").meta({ type: "string" });
