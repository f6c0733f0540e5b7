import { z } from "zod";
import { actorSchema } from "../journal/entry.ts";
import { Tokens, tokenSchema } from "../journal/tokens.ts";
import type { Context } from "../review/project/context.ts";
import { projectId } from "../review/project/project.ts";
import { operation } from "./operation.ts";

const tokensOf = async (context: Context) => new Tokens((await context.journal()).database);

export const tokenOperations = {
  createToken: operation({
    description: "Make a token for the HTTP server. Its secret is shown this once.",
    access: "owner",
    effect: "write",
    secret: true,
    input: z.strictObject({
      name: z.string().trim().min(1).max(100).describe("The actor's name in the journal."),
      role: actorSchema.shape.role,
      projects: z.array(projectId).min(1).max(200).nullable().default(null),
    }),
    output: tokenSchema.extend({ secret: z.string() }),
    run: async (context, grant) => (await tokensOf(context)).create(grant),
  }),

  listTokens: operation({
    description: "List the tokens, without their secrets.",
    access: "owner",
    effect: "read",
    input: z.strictObject({}),
    output: z.object({ tokens: z.array(tokenSchema) }),
    run: async (context) => ({ tokens: await (await tokensOf(context)).list() }),
  }),

  revokeToken: operation({
    description: "End a token. Its open event streams end within seconds.",
    access: "owner",
    effect: "write",
    input: z.strictObject({ name: z.string() }),
    output: z.object({ revoked: z.string() }),
    async run(context, { name }) {
      await (await tokensOf(context)).revoke(name);
      return { revoked: name };
    },
  }),

  whoAmI: operation({
    description: "The caller's name and role, and the projects that they are limited to.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({}),
    output: tokenSchema.pick({ name: true, role: true, projects: true }),
    run: async ({ actor, projects }) => ({ ...actor, projects: projects ? [...projects] : null }),
  }),
};
