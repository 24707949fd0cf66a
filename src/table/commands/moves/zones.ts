import type { Grid } from "../../../map/grid";
import type { Zone } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { footprint } from "../../../tokens/footprint";
import type { TokenView } from "../../view/records";
import { callCheck, checkSpec } from "../actions/checks";
import { isArmed, springZone } from "../effects/traps";
import type { RunningCommand } from "../handler";

type Placed = readonly [id: string, zone: Zone];

function spacesOf(zone: Zone): ReadonlySet<string> {
  return new Set(zone.spaces.map(String));
}

/** Follows one token in and out of a scene's zones. */
export class ZoneWatch {
  /** What the last zone that it entered has to say. */
  text?: string;
  private readonly zones: readonly Placed[];
  private inside: readonly Placed[];
  private readonly due: (() => void)[] = [];

  constructor(
    private readonly running: RunningCommand,
    private readonly grid: Grid,
    private readonly token: TokenView,
    /** Absent for a token that comes from off the scene. */
    from: Space | undefined,
  ) {
    const { table } = running;
    // Outside a fight, a GM who moves a monster is arranging the scene.
    const inPlay = token.hero || table.get("encounters", token.scene) !== undefined;
    const zones = table.on("zones", token.scene);
    this.zones = inPlay && zones.size > 0 ? [...zones] : [];
    this.inside = from ? this.zonesAt(from, token.elevation) : [];
  }

  /** Notes what the token has entered and left on getting here. Says whether a zone stops it. */
  pass(at: Space | undefined, elevation = this.token.elevation, byPlayer = false): boolean {
    return this.zones.length > 0 && this.cross(at, elevation, byPlayer);
  }

  private cross(at: Space | undefined, elevation: number, byPlayer: boolean): boolean {
    const { running, inside: before } = this;
    const character = this.token.id;
    this.inside = at ? this.zonesAt(at, elevation) : [];
    const left = before.filter(([, zone]) => this.inside.every(([, { check }]) => check !== zone.check));
    for (const [, { check }] of left) {
      const action = checkSpec(running, check)?.endedBy;
      if (action) this.due.push(() => callCheck(running, { character, action, choices: {} }, { now: true }));
    }
    const entered = this.inside.filter((placed) => !before.includes(placed) && isArmed(running.table, placed[0]));
    for (const [id, { text }] of entered) {
      this.due.push(() => springZone(running, id, character));
      this.text = text ?? this.text;
    }
    return entered.some(([, { stops, check }]) => {
      const spec = checkSpec(running, check);
      return stops ?? (byPlayer && spec !== undefined && !spec.automatic);
    });
  }

  /** Does all that is due, in order. It waits until the move is in the log, and paid for. */
  spring(): void {
    while (this.due.length > 0) this.due.shift()?.();
  }

  arrive(at: Space | undefined, elevation?: number): void {
    this.pass(at, elevation);
    this.spring();
  }

  private zonesAt(at: Space, elevation: number): Placed[] {
    if (this.zones.length === 0) return [];
    const spaces = footprint(this.grid, { at, size: this.token.size }).map(String);
    const isUnder = (id: string): boolean =>
      spaces.some((space) => this.running.table.derived("zones", id, spacesOf)?.has(space));
    return this.zones.filter(([id, { groundOnly }]) => !(groundOnly && elevation > 0) && isUnder(id));
  }
}
