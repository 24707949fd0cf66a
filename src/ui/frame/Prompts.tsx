import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../kit/Button";
import { useFlag } from "../kit/device";
import { TokenFace } from "../kit/TokenFace";
import { useTask } from "../kit/use-task";
import { useClient, useLinkState, useTable, useUi } from "../use-client";

function CharacterChoice({ playing, onDone }: { playing: boolean; onDone(): void }): ReactNode {
  const client = useClient();
  const free = useTable(({ records }) => [...records.all("characters").values()]).filter(
    ({ hero, seat }) => hero && !seat,
  );
  const task = useTask();
  const claim = (character: string): void =>
    task.run(async () => {
      if (!(await client.run({ type: "claim-character", character })).ok) return;
      client.closeDialog();
      if (client.tokens.some(({ id }) => id === character)) client.select([character]);
    });
  return (
    <section className="prompt floating stack" aria-labelledby="choose-title">
      {/* Focused, so that a keyboard or screen reader starts here. */}
      <h2 id="choose-title" tabIndex={-1} ref={focusOnce}>
        Choose your character
      </h2>
      {free.length === 0 && <p className="muted">No character is free. Make your own, or ask the GM for one.</p>}
      <div className="choices">
        {free.map((character) => (
          <Button key={character.id} className="choice" isPending={task.busy} onPress={() => claim(character.id)}>
            <TokenFace token={character} size={40} />
            <span>Play as {character.name}</span>
          </Button>
        ))}
      </div>
      <div className="row wrap">
        <Button
          icon={Plus}
          variant={free.length > 0 ? "plain" : "primary"}
          onPress={() => client.openDialog("new-character")}
        >
          New character
        </Button>
        <Button variant="quiet" onPress={onDone}>
          {playing ? "Cancel" : "Just watch"}
        </Button>
      </div>
    </section>
  );
}

function focusOnce(element: HTMLElement | null): void {
  element?.focus();
}

function NoScene(): ReactNode {
  const client = useClient();
  if (!client.isGm)
    return <p className="prompt floating">The GM hasn't shown a scene yet. You can chat while you wait.</p>;
  return (
    <section className="prompt floating stack" aria-label="No scene">
      <h2>This table has no scene</h2>
      <p className="muted">Start from a picture, a map file or a blank grid.</p>
      <Button variant="primary" icon={Plus} onPress={() => client.openDialog("new-scene")}>
        Add a scene
      </Button>
    </section>
  );
}

/** What must be settled before play, in the middle of the map. Chat stays in reach, so that a player can ask. */
export function Prompts(): ReactNode {
  const client = useClient();
  const hasScene = useUi((state) => state.scene !== undefined);
  const asked = useUi((state) => state.dialog?.name === "choose-character");
  const viewingAs = useLinkState((state) => state.viewingAs);
  const you = useTable(({ you }) => you);
  const seat = you?.id;
  const [watching, setWatching] = useFlag(`${client.link.tableId}/watching/${seat}`);

  const isPlayer = you?.role === "player" && !viewingAs;
  const playing = useTable(
    ({ records }) => isPlayer && [...records.all("characters").values()].some((character) => character.seat === seat),
  );
  const done = (): void => {
    if (!playing) setWatching(true);
    client.closeDialog();
  };
  if (isPlayer && (asked || !(playing || watching))) return <CharacterChoice playing={playing} onDone={done} />;
  return !hasScene && <NoScene />;
}
