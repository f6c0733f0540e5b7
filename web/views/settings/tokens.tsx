import { call } from "../../api/client.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { dateTime, listOf } from "../../messages/language.ts";
import { m, roleNames } from "../../messages/settings.ts";
import { Button, CopyButton } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { Checkbox, Form, Select, TextField } from "../../ui/field.tsx";
import { Empty, ErrorNote, Loaded } from "../../ui/states.tsx";
import { Badge, Note } from "../../ui/status.tsx";
import { Table } from "../../ui/table.tsx";
import { Code } from "../../ui/text.tsx";

const BLANK: { name: string; role: keyof typeof roleNames; projects: string[] } = {
  name: "",
  role: "agent",
  projects: [],
};

function NewToken() {
  const [draft, setDraft] = useStored("new-token", BLANK);
  const offered = useOperation("listProjects", { limit: 1000 }).data?.items ?? [];
  const create = useAction("createToken");
  const { projects } = draft;
  const submit = () =>
    create.mutate(
      { ...draft, projects: projects.length > 0 ? projects : null },
      { onSuccess: () => setDraft(undefined) },
    );
  const tick = (id: string, ticked: boolean) =>
    setDraft({ ...draft, projects: ticked ? [...projects, id] : projects.filter((each) => each !== id) });
  return (
    <Card title={m.newToken}>
      <p className="hint">{m.tokensHelp}</p>
      <Form onSubmit={submit}>
        <div className="columns">
          <TextField
            required
            maxLength={100}
            label={m.name}
            hint={m.tokenNameHelp}
            value={draft.name}
            onChange={(name) => setDraft({ ...draft, name })}
          />
          <Select
            label={m.role}
            options={roleNames}
            value={draft.role}
            onChange={(role) => setDraft({ ...draft, role: role === "researcher" ? role : "agent" })}
          />
        </div>
        {offered.length > 0 && (
          <fieldset>
            <legend>
              <strong>{m.limitTo}</strong> <span className="hint">{m.noneTicked}</span>
            </legend>
            <div className="choices compact">
              {[...new Set([...offered.map(({ id }) => id), ...projects])].map((id) => (
                <Checkbox key={id} checked={projects.includes(id)} onChange={(ticked) => tick(id, ticked)}>
                  {id}
                </Checkbox>
              ))}
            </div>
          </fieldset>
        )}
        <ErrorNote error={create.error} />
        <div className="row end">
          <Button type="submit" kind="primary" busy={create.isPending}>
            {m.createToken}
          </Button>
        </div>
      </Form>
      {create.data && (
        <Note tone="good" role="status">
          <div className="row between">
            <strong>{m.shownOnce(create.data.name)}</strong>
            <CopyButton text={create.data.secret} />
          </div>
          <Code>{create.data.secret}</Code>
        </Note>
      )}
    </Card>
  );
}

export function Tokens() {
  return (
    <Loaded query={useOperation("listTokens", {})}>
      {({ tokens }) => (
        <>
          <Card flush title={m.tokens}>
            {tokens.length === 0 ? (
              <Empty title={m.noTokens} />
            ) : (
              <Table columns={[m.name, m.role, t.projects, m.created, null]}>
                {tokens.map(({ name, role, projects, createdAt, revokedAt }) => (
                  <tr key={`${name} ${createdAt}`}>
                    <th scope="row">
                      <strong>{name}</strong>
                    </th>
                    <td>{roleNames[role]}</td>
                    <td>{projects ? listOf(projects) : m.allProjects}</td>
                    <td>{dateTime(createdAt)}</td>
                    <td className="number">
                      {revokedAt ? (
                        <Badge>{m.revoked}</Badge>
                      ) : (
                        <ConfirmButton
                          action={m.revoke}
                          title={m.revokeToken(name)}
                          onConfirm={() => call("revokeToken", { name })}
                        >
                          {m.revokeHelp}
                        </ConfirmButton>
                      )}
                    </td>
                  </tr>
                ))}
              </Table>
            )}
          </Card>
          <NewToken />
        </>
      )}
    </Loaded>
  );
}
