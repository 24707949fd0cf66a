import { type ReactNode, type SyntheticEvent, useEffect, useState } from "react";
import type { Invitation } from "../../client/connection/admission";
import { SCENE_LIMITS } from "../../map/limits";
import type { AbsentSeat } from "../../sync/http";
import { Button } from "../kit/Button";
import { TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { messageOf, useTask } from "../kit/use-task";
import { CardPage } from "./CardPage";

interface JoinPageProps {
  invitation: Invitation;
  /** Resolves to the page that follows. */
  sit(seatKey: string): Promise<ReactNode>;
}

export function JoinPage({ invitation, sit }: JoinPageProps): ReactNode {
  const [name, setName] = useState("");
  const [wanted, setWanted] = useState<AbsentSeat>();
  const [refusal, setRefusal] = useState<string>();
  const [table, setTable] = useState<ReactNode>();
  const task = useTask();

  useEffect(() => {
    if (!wanted) return;
    setRefusal(undefined);
    const waiting = new AbortController();
    addEventListener("pagehide", () => waiting.abort(), waiting);
    invitation
      .askFor(wanted.id, waiting.signal)
      .then(sit)
      .then(setTable, (error: unknown) => {
        setWanted((now) => (now === wanted ? undefined : now));
        if (!waiting.signal.aborted) setRefusal(messageOf(error));
      });
    return () => waiting.abort();
  }, [invitation, sit, wanted]);
  if (table) return table;

  const { tableName, absent } = invitation;
  const join = (): void =>
    task.run(async () => {
      setWanted(undefined);
      if (!name.trim()) throw new Error("Type a name first.");
      setTable(await sit(await invitation.join(name.trim())));
    });
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    const namesake = absent.find((seat) => seat.name.toLowerCase() === name.trim().toLowerCase());
    if (namesake && !namesake.vacant) setWanted(namesake);
    else if (!task.busy) join();
  };

  if (wanted) {
    return (
      <CardPage title={tableName}>
        <Busy>Waiting for the GM to let you back in as {wanted.name}…</Busy>
        <div className="row wrap">
          <Button autoFocus onPress={() => setWanted(undefined)}>
            Cancel
          </Button>
          {name.trim() && (
            <Button variant="quiet" onPress={join}>
              I'm a new player
            </Button>
          )}
        </div>
      </CardPage>
    );
  }
  return (
    <CardPage title={tableName}>
      <p className="muted">You're invited to this table. What should the others call you?</p>
      <form className="stack" onSubmit={submit}>
        <TextField
          label="Your name"
          autoFocus
          autoComplete="nickname"
          enterKeyHint="go"
          maxLength={SCENE_LIMITS.nameLength}
          value={name}
          onChange={setName}
          error={task.error}
        />
        <Button type="submit" variant="primary" isPending={task.busy}>
          Join
        </Button>
      </form>
      {absent.length > 0 && (
        <section className="stack" aria-label="Your old seat">
          <p className="muted">Played here before? Take your seat back.</p>
          <div className="row wrap">
            {absent.map((seat) => (
              <Button key={seat.id} onPress={() => setWanted({ ...seat })}>
                <span className="truncate">I'm {seat.name}</span>
              </Button>
            ))}
          </div>
        </section>
      )}
      {refusal && <Notice tone="bad">{refusal}</Notice>}
    </CardPage>
  );
}
