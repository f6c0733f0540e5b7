import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode, post } from "../api/client.ts";
import { setToken } from "../api/token.ts";
import { t } from "../messages/common.ts";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/card.tsx";
import { Form, TextField } from "../ui/field.tsx";
import { ErrorNote } from "../ui/states.tsx";

export function SignIn() {
  const [typed, setTyped] = useState("");
  const signIn = useMutation({
    async mutationFn() {
      // The whole link will do too.
      const token = encodeURIComponent(typed.trim().replace(/^.*#token=/, ""));
      await post("listSyntaxes", {}, { headers: { Authorization: `Bearer ${token}` } });
      setToken(token);
    },
  });
  return (
    <div className="sign-in">
      <Page title={t.signIn}>
        <Form onSubmit={signIn.mutate}>
          <p>{t.signInHelp}</p>
          <TextField label={t.token} type="password" autoComplete="off" required value={typed} onChange={setTyped} />
          <ErrorNote error={hasCode(signIn.error, "token-required") ? t.tokenRefused : signIn.error} />
          <Button type="submit" kind="primary" busy={signIn.isPending}>
            {t.signIn}
          </Button>
        </Form>
      </Page>
    </div>
  );
}
