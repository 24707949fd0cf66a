import { without } from "../../collections";
import { TORCHLIGHT } from "../../map/scene";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import { anchorAt, tokenCentre } from "../../tokens/footprint";
import { noRoomIn } from "../limits";
import { profileSchema, type Template } from "../records/play";
import { sceneOf } from "../seats";
import type { Table } from "../table";
import { tokenView } from "../view/token-view";
import { type Handlers, NO_SCENE, NO_TOKEN, overLimit, ownToken, patchCharacter, type RunningCommand } from "./handler";

const NO_TEMPLATE = refuse("not-yours", "You have no such template.");
const WIDEST_TORCH = profileSchema.shape.torch.maxValue ?? 0;

function ownTemplate({ table, seat, gm }: RunningCommand, id: string): Template | undefined {
  const template = table.get("templates", id);
  return gm || template?.seat === seat.id ? template : undefined;
}

/** A template where a token now stands, pointing the same way. */
function onToken(table: Table, template: Template, id: string): Template | undefined {
  const token = tokenView(table, id, true);
  const grid = token && table.ground(token.scene)?.grid;
  if (!token || !grid) return undefined;
  const origin = anchorAt(grid, 1, tokenCentre(grid, token));
  const [was, is] = [(table.ground(template.scene)?.grid ?? grid).centre(template.origin), grid.centre(origin)];
  const aim = [template.aim[0] + (is[0] - was[0]), template.aim[1] + (is[1] - was[1])] as const;
  return { ...template, token: id, scene: token.scene, origin, aim };
}

/** The template, following a token on its scene that this seat plays. */
function following(running: RunningCommand, template: Template, id: string): Template | Refusal {
  const own = ownToken(running, id);
  if (isRefusal(own)) return own;
  return (own.token.scene === template.scene && onToken(running.table, template, id)) || NO_TOKEN;
}

/** After any command: each template that follows a token goes where that has gone, or off the map with it. */
export function carryTemplates(table: Table): void {
  const moved = new Set(
    table.transaction.changes.flatMap(({ collection, id }) => (collection === "tokens" ? [id] : [])),
  );
  for (const [id, template] of moved.size > 0 ? [...table.all("templates")] : []) {
    if (!template.token || !moved.has(template.token)) continue;
    const carried = onToken(table, template, template.token);
    // Left behind, it would show where an unseen token had stood.
    const noRoom = carried && carried.scene !== template.scene && noRoomIn(table, "templates", carried.scene);
    table.set("templates", id, noRoom ? undefined : carried);
  }
}

/** A light that follows a token is that character's torch, so it is as secret as its bearer, and changes scene with it. */
export const auraHandlers: Handlers<
  "add-template" | "remove-template" | "attach-template" | "carry-light" | "drop-light"
> = {
  "add-template": {
    players: "inPlay",
    what: "an area template",
    handle(running, { template }) {
      const { table, seat, gm, context } = running;
      if (!table.get("scenes", template.scene) || (!gm && template.scene !== sceneOf(table, seat))) return NO_SCENE;
      const full = noRoomIn(table, "templates", template.scene);
      if (full) return full;
      const own = { ...template, seat: seat.id };
      const placed = own.token === undefined ? own : following(running, own, own.token);
      if (isRefusal(placed)) return placed;
      const id = context.newId();
      table.set("templates", id, placed);
      return { ids: [id] };
    },
  },
  "remove-template": {
    players: "inPlay",
    what: "the removal of an area template",
    handle(running, { template }) {
      if (!ownTemplate(running, template)) return NO_TEMPLATE;
      running.table.set("templates", template, undefined);
      return undefined;
    },
  },

  "attach-template": {
    players: "inPlay",
    what: "a change to an area template",
    handle(running, command) {
      const template = ownTemplate(running, command.template);
      if (!template) return NO_TEMPLATE;
      const changed = command.token === null ? without(template, "token") : following(running, template, command.token);
      if (isRefusal(changed)) return changed;
      running.table.set("templates", command.template, changed);
      return undefined;
    },
  },
  "carry-light": {
    what: "the taking up of a light",
    handle({ table }, { token, light: id }) {
      const [light, character] = [table.get("lights", id), table.get("characters", token)];
      if (!light) return refuse("no-light", "That light isn't there any more.");
      if (!character || !table.get("tokens", token)) return NO_TOKEN;
      if (light.radius > WIDEST_TORCH) return overLimit(WIDEST_TORCH, "spaces for a light that is carried");
      table.set("lights", id, undefined);
      table.set("characters", token, without(character, "torchColor"));
      patchCharacter(table, token, { torch: light.radius, ...(light.color && { torchColor: light.color }) });
      return { notice: `${character.name} carries the light.` };
    },
  },
  "drop-light": {
    what: "the putting down of a light",
    handle({ table, context }, { token: id }) {
      const [token, character] = [tokenView(table, id, true), table.get("characters", id)];
      const grid = token && table.ground(token.scene)?.grid;
      if (!token || !grid || !character?.torch) return refuse("no-light", "That token carries no light.");
      const { scene } = token;
      const full = noRoomIn(table, "lights", scene);
      if (full) return full;
      const { torch: radius, torchColor: color = TORCHLIGHT } = character;
      table.set("lights", context.newId(), { scene, at: tokenCentre(grid, token), radius, color });
      table.set("characters", id, { ...without(character, "torchColor"), torch: 0 });
      return undefined;
    },
  },
};
