import equal from "fast-deep-equal";
import { without } from "../../collections";
import { clampSpace } from "../../map/grid";
import { onSpaces } from "../../map/props/prop";
import { isRefusal, type Refusal, refuse } from "../../refusal";
import type { Sheet } from "../../rules/fields";
import { isPlayerCharacter } from "../../tokens/sides";
import { choiceOfId, chooseGame, withSheetOf } from "../commands/change-game";
import { createCharacter } from "../commands/characters";
import {
  GM_ONLY,
  type HandlerResult,
  type Handlers,
  NO_SCENE,
  overLimit,
  type RunningCommand,
} from "../commands/handler";
import { addCharacter, place } from "../commands/placing";
import { makeScene } from "../commands/scenes";
import type { CommandOf } from "../commands/schema";
import { compiledGame } from "../game";
import { noRoomIn, passedLimit, TABLE_LIMITS } from "../limits";
import { checkPages } from "../pages/page";
import type { Character, Profile } from "../records/play";
import { numberedName, TORCH_RADIUS } from "../records/profiles";
import type { Records } from "../records/records";
import { type Bundle, withFreshIds } from "./bundle";
import { type BundleRecords, checkedRecords } from "./check";
import { untied } from "./pack";

/** With a sheet for this table's game. One for another game is put by, as when a table changes its game. */
function fitted({ table, game }: RunningCommand, character: Character, from: string): Character | Refusal {
  if (Object.keys(character.otherSheets ?? {}).length >= TABLE_LIMITS.otherSheets) {
    return overLimit(TABLE_LIMITS.otherSheets, "games for one character");
  }
  if (from !== game.id) return withSheetOf(game, table.settings.gameOptions, character, from);
  const parsed = game.parseSheet(game.adopt?.(character.sheet) ?? character.sheet);
  return parsed.ok
    ? { ...character, sheet: parsed.sheet }
    : refuse(parsed.code, `${character.name}'s sheet doesn't fit this game. ${parsed.message}`);
}

function otherGameNotice({ game }: RunningCommand, records: Records<BundleRecords>, from: string): string | undefined {
  const blank = [...records.all("characters").values()].filter(({ otherSheets }) => !otherSheets?.[game.id]);
  if (from === game.id || blank.length === 0) return undefined;
  const who = blank.length === 1 ? `${blank[0].name} has a new sheet` : `${blank.length} characters have new sheets`;
  return `${who} for ${game.name}. The other game's is kept for a table that plays it.`;
}

function unpackScene(running: RunningCommand, records: Records<BundleRecords>, from: string): HandlerResult {
  const { table } = running;
  const [scene] = records.all("scenes").values();
  const name = numberedName(scene.name, new Set(Array.from(table.all("scenes").values(), ({ name }) => name)));
  const made = makeScene(running, { ...scene, name }, false, () => {
    for (const character of records.all("characters").values()) {
      const arrived = fitted(running, character, from);
      if (isRefusal(arrived)) return arrived;
      table.set("characters", character.id, arrived);
    }
    for (const { collection, id, after } of records.everything()) {
      if (collection === "scenes" || collection === "characters" || collection === "drawings") continue;
      table.set(collection, id, after);
    }
    return passedLimit(table, table.transaction.changes) ?? checkPages(table);
  });
  return isRefusal(made) ? made : { ...made, drawings: records.all("drawings") };
}

/** A sheet for another game, as it would be if its player had typed it in under that game. */
function ownOtherSheet({ table, context }: RunningCommand, id: string, sheet: Sheet): Sheet | undefined {
  const choice = choiceOfId(id, context, table.settings);
  if (isRefusal(choice)) return undefined;
  const [game, options] = [compiledGame(choice), table.settings.otherGameOptions?.[id] ?? {}];
  const parsed = game.parseSheet(game.adopt?.(sheet) ?? sheet);
  const judged = parsed.ok ? game.acceptEdit(game.newSheet(true, options), parsed.sheet, options, false) : parsed;
  return judged.ok ? judged.sheet : undefined;
}

/** As if its player had typed it in: all that only a GM or the dice may set starts afresh. */
function bringOwn(running: RunningCommand, { name, look, sheet, otherSheets, torch }: Profile): HandlerResult {
  const others = Object.entries(otherSheets ?? {}).map(([id, kept]) => [id, ownOtherSheet(running, id, kept)] as const);
  const legal = others.flatMap(([id, kept]) => (kept ? [[id, kept] as const] : []));
  const more = { torch: Math.min(torch, TORCH_RADIUS), ...(otherSheets && { otherSheets: Object.fromEntries(legal) }) };
  const made = createCharacter(running, { name, look, sheet }, more);
  if (isRefusal(made)) {
    const advice = `${name} isn't within the rules for a new character. ${made.message} The GM can bring it in as it is.`;
    return made.code === "illegal-build" ? refuse(made.code, advice) : made;
  }
  if (legal.length < others.length) {
    const notice = `${name} joins without a sheet for another game, which isn't within the rules for a new character here. The GM can bring it in as it was.`;
    return { ...made, notice };
  }
  if (equal(running.table.get("characters", made?.ids?.[0] ?? "")?.sheet, sheet)) return made;
  const notice = `${name} joins as a new character: what only the GM or the dice set starts afresh. The GM can bring it in as it was.`;
  return { ...made, notice };
}

function unpackCharacter(
  running: RunningCommand,
  given: Character,
  { bundle, scene, at }: CommandOf<"add-bundle">,
): HandlerResult {
  const { table, gm } = running;
  const profile = fitted(running, given, bundle.game);
  if (isRefusal(profile)) return profile;
  if (!gm) return bringOwn(running, profile);
  if (scene === undefined || (!at && !isPlayerCharacter(profile))) return NO_SCENE;
  const names = new Set([...table.on("tokens", scene).keys()].map((id) => table.get("characters", id)?.name ?? ""));
  const character = addCharacter(running, { ...without(profile, "id"), name: numberedName(profile.name, names) });
  if (isRefusal(character)) return character;
  return place(running, character, { scene, at }) ?? { ids: [character.id] };
}

function unpackProp(
  { table }: RunningCommand,
  records: Records<BundleRecords>,
  { scene = "", at }: CommandOf<"add-bundle">,
): HandlerResult {
  const [[id, prop]] = records.all("props");
  const grid = table.ground(scene)?.grid;
  if (!grid || !at) return NO_SCENE;
  const full = noRoomIn(table, "props", scene);
  if (full) return full;
  table.set("props", id, { ...onSpaces(grid, prop, grid.centre(clampSpace(grid, at))), scene });
  return { ids: [id] };
}

/** Checked under its own ids, so that a fault is named as the file has it. */
function arriving({ context, seat }: RunningCommand, bundle: Bundle): Records<BundleRecords> | Refusal {
  const checked = checkedRecords(bundle);
  if (isRefusal(checked)) return checked;
  const records = Array.from(checked.everything(), ({ collection, id, after = {} }): Bundle["records"][number] => [
    collection,
    id,
    untied(collection, after, seat.id),
  ]);
  return checkedRecords(withFreshIds({ ...bundle, records }, context.newId));
}

export const bundleHandlers: Handlers<"add-bundle"> = {
  "add-bundle": {
    players: "anyTime",
    what: "the adding of a copy",
    handle(running, command) {
      const { kind, game, gameFile } = command.bundle;
      if (!running.gm && kind !== "character") return GM_ONLY;
      const records = arriving(running, command.bundle);
      if (isRefusal(records)) return records;
      if (kind === "game") return chooseGame(running, undefined, gameFile);
      if (kind === "prop") return unpackProp(running, records, command);
      const [character] = records.all("characters").values();
      const made =
        kind === "scene" ? unpackScene(running, records, game) : unpackCharacter(running, character, command);
      const notice = otherGameNotice(running, records, game);
      return isRefusal(made) ? made : { ...made, ...(notice && !made?.notice && { notice }) };
    },
  },
};
