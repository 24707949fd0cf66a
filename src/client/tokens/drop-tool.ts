import { createStore } from "zustand/vanilla";
import type { Point, Space } from "../../map/units";
import type { Character } from "../../table/records/play";
import { anchorAt, footprint } from "../../tokens/footprint";
import { listOf } from "../../words";
import type { TableClient } from "../table-client";
import type { Tool, ToolKey, ToolPointer } from "../tool";
import { SELECT_TOOL } from "../ui-state";

/** Something that waits for the GM to say where it goes. */
export interface Placement {
  readonly label: string;
  readonly size: number;
  /** Whether each click drops another. */
  readonly repeats: boolean;
  drop(scene: string, at: Space): void;
}

/** These characters or, with none named, the whole party, which also makes the scene the stage. */
export function bringHere(client: TableClient, some?: readonly Character[]): Placement {
  const characters = some?.map(({ id }) => id);
  return {
    label: some ? listOf(some.map(({ name }) => name)) : "the party",
    size: 1,
    repeats: false,
    drop: (scene, at) => client.run({ type: "send-to-scene", scene, characters, at }),
  };
}

/** Drops tokens, or the party, where the GM clicks. */
export class DropTool implements Tool {
  readonly id = "drop";
  readonly cursor = "copy";
  readonly held = createStore<{ placement?: Placement }>(() => ({}));

  constructor(private readonly client: TableClient) {}

  hold(placement: Placement): void {
    this.client.pickTool(this.id);
    this.held.setState({ placement });
  }

  exit(): void {
    this.held.setState({ placement: undefined });
    this.client.mark(this.id, []);
  }

  hover({ at }: ToolPointer): void {
    const { placement } = this.held.getState();
    const grid = this.client.ground?.grid;
    if (!placement || !grid) return;
    const spaces = footprint(grid, { at: anchorAt(grid, placement.size, at), size: placement.size });
    this.client.mark(this.id, [{ kind: "spaces", spaces, ink: "accent" }]);
  }

  click({ at }: ToolPointer): void {
    this.dropAt(at);
  }

  key({ key }: ToolKey): boolean {
    const centre = key === "Enter" ? this.client.camera?.current().centre : undefined;
    if (centre) this.dropAt(centre);
    return centre !== undefined;
  }

  cancel(): boolean {
    if (!this.held.getState().placement) return false;
    this.exit();
    this.client.pickTool(SELECT_TOOL);
    return true;
  }

  private dropAt(point: Point): void {
    const { placement } = this.held.getState();
    const { scene, ground } = this.client;
    if (!placement || !scene || !ground) return;
    if (!placement.repeats) this.cancel();
    placement.drop(scene.id, anchorAt(ground.grid, placement.size, point));
  }
}
