import type { Grid } from "../../../map/grid";
import type { Zone } from "../../../map/scene";
import type { Space } from "../../../map/units";
import { footprint } from "../../../tokens/footprint";
import { GM_ALONE } from "../../log";
import type { TokenView } from "../../view/records";
import { callCheck, checkSpec } from "../actions/checks";
import { markRevelation, type RunningCommand } from "../handler";

function spacesOf(zone: Zone): ReadonlySet<string> {
  return new Set(zone.spaces.map(String));
}

/** Follows one token in and out of a scene's zones. */
export class ZoneWatch {
  private readonly zones: readonly (readonly [id: string, zone: Zone])[];
  private inside: readonly Zone[];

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
    this.zones = inPlay ? [...table.on("zones", token.scene)] : [];
    this.inside = from ? this.zonesAt(from) : [];
  }

  /** Springs what the token has entered on getting here, and ends what it has left. Says whether a roll is due. */
  arrive(at: Space | undefined): boolean {
    const before = this.inside;
    this.inside = at ? this.zonesAt(at) : [];
    for (const zone of before.filter(({ check }) => this.inside.every((other) => other.check !== check))) {
      const action = checkSpec(this.running, zone.check)?.endedBy;
      if (action) callCheck(this.running, { character: this.token.id, action, choices: {} }, true);
    }
    const entered = this.inside.filter((zone) => !before.includes(zone));
    return entered.filter((zone) => this.spring(zone)).length > 0;
  }

  private spring({ name, check, choices }: Zone): boolean {
    const { log } = this.running;
    const { id } = this.token;
    log.event(`${this.token.name} enters ${name}`, GM_ALONE);
    const refusal = callCheck(this.running, { character: id, action: check, choices });
    if (refusal) log.event(`${name} did nothing. ${refusal.message}`, GM_ALONE);
    // A trap that has been sprung isn't escaped by undo.
    else if (this.token.seat !== undefined) markRevelation(this.running);
    return !refusal && !checkSpec(this.running, check)?.automatic;
  }

  private zonesAt(at: Space): Zone[] {
    if (this.zones.length === 0) return [];
    const spaces = footprint(this.grid, { at, size: this.token.size }).map(String);
    const isUnder = (id: string): boolean =>
      spaces.some((space) => this.running.table.derived("zones", id, spacesOf)?.has(space));
    return this.zones.filter(([id]) => isUnder(id)).map(([, zone]) => zone);
  }
}
