import type { Point } from "../../../map/units";
import { isRefusal } from "../../../refusal";
import { type AimedAction, aimAction } from "../../../table/verdicts/aiming";
import type { TokenView } from "../../../table/view/records";
import { tokenDistance } from "../../../tokens/distance";
import { anchorAt, tokenCentre } from "../../../tokens/footprint";
import { isEnemy } from "../../../tokens/sides";
import type { Mark } from "../../marks";
import type { TableClient } from "../../table-client";
import { actorFor, knownTo, nextAfter, tokensAt } from "../known";
import { aimMarks } from "./aim-marks";

/** What the selected token is pointed at: the token or place under the pointer, and the chosen target or aim. */
export class Pointing {
  private hovered?: string;
  private hoveredAim?: Point;

  constructor(private readonly client: TableClient) {}

  /** Whether the chosen action is an area, so that clicks and arrow keys aim it. */
  get aimsArea(): boolean {
    return this.tryChosen()?.needs === "aim";
  }

  /** Returns whether the marks have changed. */
  hover(point: Point | undefined): boolean {
    const before = [this.hovered, this.hoveredAim].join();
    const aims = point && this.aimsArea;
    this.hoveredAim = aims ? this.snapped(point) : undefined;
    this.hovered = point && !aims ? tokensAt(this.client, point).at(0)?.id : undefined;
    return before !== [this.hovered, this.hoveredAim].join();
  }

  /** Aimed at a token in the air, an area is at its height. Aiming there again goes up through them, then to the ground. */
  aimAt(point: Point): void {
    const { aiming, target: before } = this.client.ui.getState();
    const aloft = tokensAt(this.client, point)
      .filter(({ elevation }) => elevation !== 0)
      .reverse();
    const target = aloft.at(aloft.findIndex(({ id }) => id === before) + 1)?.id;
    if (aiming) this.client.ui.setState({ aiming: { ...aiming, aim: this.snapped(point) }, target });
  }

  /** A GM's click selects, unless the selected token is plainly about to act. */
  clickTargets(token: TokenView): boolean {
    const { client } = this;
    const actor = actorFor(client);
    if (!actor) return false;
    const wanted = this.tryChosen()?.needs === "target";
    if (actor.id === token.id) return wanted && this.tryChosen(actor.id) !== undefined;
    if (wanted || !client.controls(token)) return true;
    if (client.ui.getState().target === token.id) return false;
    const onTurn = client.records.get("encounters", actor.scene)?.turn === actor.id;
    return onTurn && isEnemy(actor, token);
  }

  /** Targets the token under the pointer or, failing that, the next one out: standing enemies first. */
  targetNext(): void {
    const { client } = this;
    const actor = actorFor(client);
    const { ground } = client;
    if (!actor || !ground) return;
    const { target } = client.ui.getState();
    const rank = (token: TokenView): number => Number(!isEnemy(actor, token) || token.down);
    const others = client.tokens
      .filter(({ id }) => id !== actor.id)
      .sort((a, b) => rank(a) - rank(b) || tokenDistance(ground, actor, a) - tokenDistance(ground, actor, b));
    const next = others.find(({ id }) => id === this.hovered && id !== target) ?? nextAfter(others, target);
    this.hovered = undefined;
    if (!next) {
      client.toast("There is nobody to target.");
      return;
    }
    client.ui.setState({ target: next.id });
    if (this.aimsArea) this.aimNear(next);
    client.bringIntoView(next);
  }

  marks(): Mark[] {
    const { client } = this;
    const actor = actorFor(client);
    const known = actor && knownTo(client);
    if (!known) return [];
    const { aiming, target } = client.ui.getState();
    if (this.aimsArea) return aimMarks(known, actor, { ...aiming, target, aim: aiming?.aim ?? this.hoveredAim });
    const hovered = known.tokens.find(({ id }) => id === this.hovered && id !== actor.id && id !== target);
    const byClick = hovered && this.clickTargets(hovered);
    if (hovered && (byClick || isEnemy(actor, hovered))) {
      const hint = byClick ? undefined : "Press T to target";
      return aimMarks(known, actor, { ...aiming, target: hovered.id }, { hint });
    }
    return target === undefined ? [] : aimMarks(known, actor, { ...aiming, target }, { chosen: true });
  }

  /** The action that has been chosen, if there is one and it can be tried on this target, or on none. */
  private tryChosen(target?: string): AimedAction | undefined {
    const { aiming } = this.client.ui.getState();
    const token = actorFor(this.client);
    const known = aiming && token && knownTo(this.client);
    const aimed = known && aimAction(known, token, { ...aiming, aim: undefined, target });
    return isRefusal(aimed) ? undefined : aimed;
  }

  /** Keeps the target, so that the next press goes on from it. */
  private aimNear(token: TokenView): void {
    const { aiming } = this.client.ui.getState();
    const grid = this.client.ground?.grid;
    if (aiming && grid) this.client.ui.setState({ aiming: { ...aiming, aim: this.snapped(tokenCentre(grid, token)) } });
  }

  private snapped(point: Point): Point {
    const grid = this.client.ground?.grid;
    return grid ? grid.centre(anchorAt(grid, 1, point)) : point;
  }
}
