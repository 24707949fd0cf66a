import { Footprints, MapPin, Trash2, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bringHere, type DropTool } from "../../client/tokens/drop-tool";
import type { Character } from "../../table/records/play";
import { isPlayerCharacter, travelsWithParty } from "../../tokens/sides";
import { Button, IconButton } from "../kit/Button";
import { Confirm } from "../kit/overlays/Dialog";
import { TokenFace } from "../kit/TokenFace";
import { useClient, useTable, useUi } from "../use-client";

/** Brings the party, or one of it, to the scene on the board. */
export function PartyMover({ dropTool }: { dropTool: DropTool }): ReactNode {
  const client = useClient();
  const scene = useUi((state) => state.scene);
  const [doomed, setDoomed] = useState<Character>();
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
          <li key={hero.id} className="row cast-hero">
            <TokenFace token={hero} size={28} />
            <span className="grow cast-scene">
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
              <IconButton icon={Trash2} label={`Delete ${hero.name}`} onPress={() => setDoomed(hero)} />
            )}
          </li>
        ))}
      </ul>
      {doomed && (
        <Confirm
          title={`Delete ${doomed.name}?`}
          verb="Delete the character"
          onConfirm={() => client.run({ type: "delete-character", character: doomed.id })}
          onClose={() => setDoomed(undefined)}
        >
          The sheet goes too. Undo brings it back.
        </Confirm>
      )}
    </section>
  );
}
