import { Footprints, MapPin, Trash2, Users } from "lucide-react";
import type { ReactNode } from "react";
import { bringHere, type DropTool } from "../../client/tokens/drop-tool";
import { SELECT_TOOL } from "../../client/ui-state";
import type { Character } from "../../table/records/play";
import { isPlayerCharacter, seesForPlayers, travelsWithParty } from "../../tokens/sides";
import { listOf } from "../../words";
import { Button, IconButton } from "../kit/Button";
import { Confirm } from "../kit/overlays/Dialog";
import { TopBar, useDialog } from "../kit/overlays/slots";
import { TokenFace } from "../kit/TokenFace";
import { useClient, useTable, useUi } from "../use-client";

/** Players' characters that had nowhere to arrive wait for the GM to say where. */
export function WaitingHeroes({ dropTool }: { dropTool: DropTool }): ReactNode {
  const client = useClient();
  const scene = useUi((state) => (state.tool === SELECT_TOOL ? state.scene : undefined));
  const waiting = useTable(({ records }) => {
    if (!client.isGm || scene === undefined || scene !== client.you?.scene || client.tokens.some(seesForPlayers))
      return [];
    return [...records.all("characters").values()].filter(({ id, seat }) => seat && !records.get("tokens", id));
  });
  if (waiting.length === 0) return null;
  return (
    <TopBar label="Waiting heroes">
      <span role="status">
        {listOf(waiting.map(({ name }) => name))} {waiting.length === 1 ? "is" : "are"} not on the map yet.
      </span>
      <Button variant="primary" icon={MapPin} onPress={() => dropTool.hold(bringHere(client, waiting))}>
        Place
      </Button>
    </TopBar>
  );
}

/** Brings the party, or one of it, to the scene on the board. */
export function PartyMover({ dropTool }: { dropTool: DropTool }): ReactNode {
  const client = useClient();
  const scene = useUi((state) => state.scene);
  const [question, ask] = useDialog();
  const characters = useTable(({ records }) => [...records.all("characters").values()]);
  const tokens = useTable(({ records }) => records.all("tokens"));
  const scenes = useTable(({ records }) => records.all("scenes"));
  const stage = useTable(({ you }) => you?.scene);
  if (scene === undefined) return null;

  const heroes = characters.filter(isPlayerCharacter);
  const sceneOf = ({ id }: Character): string | undefined => tokens.get(id)?.scene;
  const anyoneTravels = characters.some(
    (character) => sceneOf(character) !== scene && travelsWithParty(character, sceneOf(character), stage),
  );
  const confirmDeletion = ({ id, name }: Character): void =>
    ask(
      <Confirm
        title={`Delete ${name}?`}
        verb="Delete the character"
        submit={() => client.run({ type: "delete-character", character: id })}
      >
        The sheet goes too. Undo brings it back.
      </Confirm>,
    );
  const bring = (some?: Character[]): void => dropTool.hold(bringHere(client, some));

  return (
    <section className="stack">
      <h3 className="eyebrow">The party</h3>
      {anyoneTravels && (
        <Button variant="primary" icon={Users} onPress={() => bring()}>
          Bring the party here
        </Button>
      )}
      {!anyoneTravels && stage !== scene && (
        <Button variant="primary" icon={Users} onPress={() => client.run({ type: "send-to-scene", scene })}>
          Show this scene to the players
        </Button>
      )}
      {heroes.length === 0 && (
        <p className="muted small">No heroes yet. Add one as a token, or let the players make theirs.</p>
      )}
      <ul className="plain-list" aria-label="The party">
        {heroes.map((hero) => (
          <li key={hero.id} className="row party-member">
            <TokenFace token={hero} size={28} />
            <span className="grow scene-entry">
              <span className="truncate">{hero.name}</span>
              <span className="muted small truncate">{scenes.get(sceneOf(hero) ?? "")?.name ?? "Off the map"}</span>
            </span>
            {sceneOf(hero) !== scene && (
              <IconButton
                icon={sceneOf(hero) ? Footprints : MapPin}
                label={`Bring ${hero.name} here`}
                onPress={() => bring([hero])}
              />
            )}
            {sceneOf(hero) === undefined && (
              <IconButton icon={Trash2} label={`Delete ${hero.name}`} onPress={() => confirmDeletion(hero)} />
            )}
          </li>
        ))}
      </ul>
      {question}
    </section>
  );
}
