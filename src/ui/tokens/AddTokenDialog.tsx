import { MousePointerClick, Plus } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { addTokens, type NewToken, usualSpace } from "../../client/tokens/adding";
import type { DropTool } from "../../client/tokens/drop-tool";
import { SELECT_TOOL } from "../../client/ui-state";
import type { Point, Space } from "../../map/units";
import { gameOf } from "../../table/game";
import type { Profile } from "../../table/records/play";
import { blankProfile } from "../../table/records/profiles";
import { anchorAt } from "../../tokens/footprint";
import { Button } from "../kit/Button";
import { hintFor } from "../kit/device";
import { Checkbox } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";
import { Dialog } from "../kit/overlays/Dialog";
import { useClient } from "../use-client";
import { ProfileFields } from "./ProfileFields";
import { TokenShelves } from "./TokenShelves";

/** `at` is where the GM pointed, if they did. */
export function AddTokenDialog({ at, dropTool }: { at?: Point; dropTool: DropTool }): ReactNode {
  const client = useClient();
  const [chosen, setChosen] = useState<Partial<Profile>>({ name: "" });
  const [count, setCount] = useState(1);
  const [hidden, setHidden] = useState(false);
  const { settings, ground } = client;
  if (!settings || !ground) return null;

  const profile = { ...blankProfile(gameOf(client.records), settings.gameOptions, chosen.hero ?? false), ...chosen };
  const isNamed = profile.name.trim() !== "" && profile.side.trim() !== "";
  const batch = (space: Space): NewToken[] => Array.from({ length: count }, () => ({ at: space, hidden, profile }));
  const placeByClicking = (repeats: boolean): void => {
    client.closeDialog();
    dropTool.hold({
      label: profile.name,
      size: profile.size,
      repeats,
      drop: (_, space) => addTokens(client, batch(space)),
    });
  };
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!isNamed) return;
    const space = at ? anchorAt(ground.grid, profile.size, at) : usualSpace(client, profile);
    if (!space) {
      placeByClicking(false);
      return;
    }
    client.closeDialog();
    // They arrive selected, and the next drag is meant for them.
    client.pickTool(SELECT_TOOL);
    addTokens(client, batch(space));
  };

  const footer = (
    <>
      {/* A form of its own, so that Enter adds from here too. */}
      <form onSubmit={submit}>
        <NumberField className="count-field" label="How many" min={1} max={50} value={count} onChange={setCount} />
      </form>
      <Checkbox className="grow" label="Hidden" value={hidden} onChange={setHidden} />
      <Button icon={MousePointerClick} isDisabled={!isNamed} onPress={() => placeByClicking(true)}>
        {hintFor("Place by clicking", "Place by tapping")}
      </Button>
      <Button variant="primary" icon={Plus} isDisabled={!isNamed} type="submit" form="add-token">
        Add
      </Button>
    </>
  );
  return (
    <Dialog title="Add token" size="wide" footer={footer}>
      <div className="add-token">
        <form id="add-token" className="stack" onSubmit={submit}>
          <ProfileFields profile={profile} onChange={(patch) => setChosen((before) => ({ ...before, ...patch }))} />
        </form>
        <TokenShelves onPick={setChosen} />
      </div>
    </Dialog>
  );
}
