import equal from "fast-deep-equal";
import { createStore } from "zustand/vanilla";
import { clamp } from "../../numbers";
import { newId } from "../../sync/new-id";
import type { Camera } from "../../table/presence";
import { isParty } from "../../tokens/sides";
import { stopAll, type TableClient } from "../table-client";

/** As a presence may carry them. */
const ACROSS = { least: 1, most: 2_000 };

/** CSS pixels to an inch, on a screen of this size that measures `diagonal` inches from corner to corner. */
export function pixelsToAnInch(screen: { readonly width: number; readonly height: number }, diagonal: number): number {
  return Math.hypot(screen.width, screen.height) / diagonal;
}

/** A GM's hand on the displays. */
export class Steering {
  /** While on, displays follow every move of the GM's camera. */
  readonly following = createStore(() => false);
  readonly stop: () => void;

  constructor(private readonly client: TableClient) {
    this.stop = stopAll(
      client.own.subscribe(() => this.following.getState() && this.send()),
      this.following.subscribe((on) => (on ? this.send() : client.link.publish({ steer: undefined }))),
      // A place on one scene means nothing on the next.
      client.ui.subscribe(({ scene }, before) => scene !== before.scene && client.link.publish({ steer: undefined })),
    );
  }

  send(): void {
    const camera = this.client.camera?.current();
    if (!camera || !this.client.isGm) return;
    const spacesAcross = clamp(camera.spacesAcross, ACROSS.least, ACROSS.most);
    const steer = { centre: camera.centre, spacesAcross, id: newId(), held: this.following.getState() };
    this.client.link.publish({ steer });
  }
}

/**
 * Points a display where a GM last steered it; while none holds it, it keeps the party in view. `inchesAcross` is
 * the window's true width, if spaces are to be an inch each. Real miniatures stand on it then, so only a GM moves it.
 */
export function followSteering(client: TableClient, inchesAcross: number | undefined): () => void {
  const steers = new Map<string, Camera | undefined>();
  let latest: Camera | undefined;
  let applied: readonly unknown[] = [];

  const follow = (): void => {
    const { camera, ground } = client;
    const scene = client.scene?.id;
    if (camera !== applied[0] || ground !== applied[1]) steers.clear();
    if (scene !== applied[2]) latest = undefined;
    for (const [seat, presence] of client.link.others.getState()) {
      const steer = presence.scene === scene ? presence.steer : undefined;
      if (steer && !equal(steer, steers.get(seat))) latest = steer;
      steers.set(seat, steer);
    }
    const state = [camera, ground, scene, latest];
    if (!camera || state.every((value, index) => value === applied[index])) return;
    applied = state;
    if (latest || inchesAcross)
      camera.lookAt((latest ?? camera.current()).centre, inchesAcross ?? latest?.spacesAcross);
  };

  const stopTrailing = client.records.subscribe((changes) => {
    follow();
    const held = [...client.link.others.getState().values()].some(
      ({ scene, steer }) => steer?.held && scene === client.scene?.id,
    );
    for (const { collection, before, after } of held || inchesAcross ? [] : changes) {
      if (collection !== "tokens" || !after || !isParty(after) || !before || equal(before.at, after.at)) continue;
      client.bringIntoView(after);
    }
  });
  follow();
  return stopAll(stopTrailing, client.link.others.subscribe(follow), client.own.subscribe(follow));
}
