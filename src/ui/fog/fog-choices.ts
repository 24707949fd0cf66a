import { Moon, Sun, SunDim } from "lucide-react";
import type { TableClient } from "../../client/table-client";
import type { FogStart, Scene } from "../../map/scene";
import type { Seat } from "../../table/records/play";

export const RESET_DIALOG = "reset-fog";
export const VIEW_AS_DIALOG = "view-as";

export const LIGHTINGS = [
  { value: "lit", label: "Lit", icon: Sun },
  { value: "dim", label: "Dim", icon: SunDim },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

export function fogStartOf(client: TableClient): FogStart | undefined {
  return client.records.get("sceneStates", client.scene?.id ?? "")?.fog;
}

export function resetFog(client: TableClient, to: FogStart): void {
  const scene = client.scene?.id;
  if (scene) void client.run({ type: "reset-fog", scene, to });
}

export function setLighting(client: TableClient, lighting: Scene["lighting"]): void {
  const { scene } = client;
  if (scene) client.editLayout([{ collection: "scenes", id: scene.id, after: { ...scene, lighting } }]);
}

export function watchers(client: TableClient): Seat[] {
  return [...client.records.all("seats").values()].filter(({ role }) => role !== "gm");
}
