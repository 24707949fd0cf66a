import { CircleUser, Layers } from "lucide-react";
import type { TableClient } from "../../../client/table-client";
import { createGrid } from "../../../map/grid";
import { tokenCentre } from "../../../tokens/footprint";
import { hasWords, wordsOf } from "../../../words";
import type { Found } from "../../feature";

/** Tokens, those on the board first, and a GM's scenes. */
export function findOnMaps(client: TableClient, query: string): Found[] {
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
