import { CircleUser, Layers } from "lucide-react";
import { type ReactNode, useContext, useState } from "react";
import { flushSync } from "react-dom";
import type { TableClient } from "../../../client/table-client";
import { createGrid } from "../../../map/grid";
import { tokenCentre } from "../../../tokens/footprint";
import { hasWords, wordsOf } from "../../../words";
import { type Found, isAvailable } from "../../feature";
import { titledRows } from "../../kit/overlays/popups";
import { FeaturesContext } from "../features";
import "./help.css";
import { Autocomplete, Input, Menu, TextField, useFilter } from "react-aria-components";
import { Dialog } from "../../kit/overlays/Dialog";
import { useClient } from "../../use-client";
import { ActionsContext, byGroup, entryFor } from "../actions";

/** Tokens, those on the board first, and a GM's scenes. */
function findOnMaps(client: TableClient, query: string): Found[] {
  const { records, isGm } = client;
  const words = wordsOf(query);
  const elsewhere = [...records.all("tokens").values()].filter(({ scene }) => scene !== client.scene?.id);
  const tokens = [...client.tokens, ...elsewhere].filter(({ name }) => hasWords(name, words));
  const scenes = isGm ? [...records.all("scenes").values()].filter(({ name }) => hasWords(name, words)) : [];
  return [
    ...tokens.map((token): Found => {
      const scene = records.get("scenes", token.scene);
      const run = (): void => {
        if (scene) client.lookAt(scene.id, tokenCentre(createGrid(scene.grid), token));
        client.select([token.id]);
      };
      const detail = scene === client.scene ? undefined : scene?.name;
      return { group: "Tokens", label: token.name, detail, icon: CircleUser, run };
    }),
    ...scenes.map(({ id, name }) => ({ group: "Scenes", label: name, icon: Layers, run: () => client.showScene(id) })),
  ];
}

const MOST_OF_A_KIND = 8;

export function Palette(): ReactNode {
  const client = useClient();
  const { contains } = useFilter({ sensitivity: "base" });
  const [query, setQuery] = useState("");
  const actions = useContext(ActionsContext).filter(
    (action) =>
      action.id !== "palette" && isAvailable(action) && query.split(" ").every((word) => contains(action.label, word)),
  );
  const features = useContext(FeaturesContext);
  const found = query.trim()
    ? [...findOnMaps(client, query), ...features.flatMap((feature) => feature.find?.(query) ?? [])]
    : [];
  const kinds = [...new Set(found.map(({ group }) => group))];
  const rows = [
    ...byGroup(actions).flatMap(([group, members]) => members.map((action) => ({ ...entryFor(action), group }))),
    ...kinds.flatMap((kind) => found.filter(({ group }) => group === kind).slice(0, MOST_OF_A_KIND)),
  ];
  // Closed at once, so that the action can open a dialog of its own, or move the focus.
  const closeThen = (run: () => void) => (): void => {
    flushSync(() => client.closeDialog());
    run();
  };
  return (
    <Dialog title="Find anything">
      <Autocomplete inputValue={query} onInputChange={setQuery}>
        <TextField aria-label="Command" autoFocus>
          <Input
            role="combobox"
            aria-expanded
            aria-haspopup="menu"
            className="input"
            placeholder="A command, a page, a token or a scene"
          />
        </TextField>
        <div className="palette">
          <Menu aria-label="Commands" escapeKeyBehavior="none">
            {titledRows(rows.map((row) => ({ ...row, section: row.group, run: closeThen(row.run) })))}
          </Menu>
          <p className="empty">Nothing has those words. Some commands appear only while a token is selected.</p>
        </div>
      </Autocomplete>
    </Dialog>
  );
}
