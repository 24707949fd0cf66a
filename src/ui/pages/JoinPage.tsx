import { type ReactNode, type SyntheticEvent, useState } from "react";
import { SCENE_LIMITS } from "../../map/limits";
import { Button } from "../kit/Button";
import { TextField } from "../kit/fields";
import { useTask } from "../kit/use-task";
import { Cover } from "./Cover";

interface JoinPageProps {
  tableName: string;
  /** Resolves to the page that follows. */
  join(name: string): Promise<ReactNode>;
}

export function JoinPage({ tableName, join }: JoinPageProps): ReactNode {
  const [name, setName] = useState("");
  const [table, setTable] = useState<ReactNode>();
  const task = useTask();
  if (table) return table;

  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (task.busy) return;
    task.run(async () => {
      if (!name.trim()) throw new Error("Type a name first.");
      setTable(await join(name.trim()));
    });
  };
  return (
    <Cover title={tableName}>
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
    </Cover>
  );
}
