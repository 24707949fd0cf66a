import { without } from "../../collections";
import { refuse } from "../../refusal";
import { gameVersion } from "../../rules/file/read";
import { checkValues } from "../../rules/shape";
import { noRoomIn } from "../limits";
import { ONLY, type Seat, type TableOptions } from "../records/play";
import { charactersOf } from "../seats";
import type { Table } from "../table";
import { chooseGame } from "./change-game";
import { GM_ONLY, type HandlerResult, type Handlers, type RunningCommand } from "./handler";

export const DEFAULT_OPTIONS: TableOptions = {
  enforcement: "enforce",
  stopOnSighting: true,
  showNumbers: false,
  bandsIn: "spaces",
  physicalDice: false,
  organizedSides: [],
};

const SEAT_COLORS = ["#f2bb55", "#6cb8ff", "#7fd99a", "#ff8fa3", "#c9a2ff", "#5fd8d2", "#ff9f5a", "#c7d66d"];
const GAME_CHANGED = refuse("game-changed", "Another GM has just changed the game, so yours wasn't saved.");
const NO_SEAT = refuse("no-seat", "That seat is no longer at this table.");

/** Two people with one name couldn't be told apart in the log, or whispered to. */
function uniqueSeatName(table: Table, wanted: string, self?: string): string {
  const others = [...table.all("seats").values()].filter(({ id }) => id !== self);
  const taken = new Set(others.map(({ name }) => name.toLowerCase()));
  let name = wanted;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${wanted.slice(0, 76)} ${n}`;
  return name;
}

export function addSeat(
  { table, context, log }: RunningCommand,
  { name, role }: Pick<Seat, "name" | "role">,
): HandlerResult {
  const seats = [...table.all("seats").values()];
  const full = noRoomIn(table, "seats");
  if (full) return full;
  const color = SEAT_COLORS.find((free) => seats.every((seat) => seat.color !== free));
  const seat: Seat = {
    id: context.newId(),
    name: uniqueSeatName(table, name),
    role,
    color: color ?? SEAT_COLORS[seats.length % SEAT_COLORS.length],
  };
  table.set("seats", seat.id, seat);
  if (role === "player") log.event(`${seat.name} joined`);
  return { ids: [seat.id] };
}

export const settingHandlers: Handlers<"configure" | "rename-seat" | "remove-seat"> = {
  configure: {
    what: "a change of settings",
    handle(running, { name, game, gameFile, gameVersion: seen, gameOptions, options, paused }) {
      const { table, log, seat } = running;
      if (seen !== undefined && seen !== gameVersion(table.settings)) return GAME_CHANGED;
      const refusal = chooseGame(running, game, gameFile);
      if (refusal) return refusal;
      const before = table.settings;
      table.set("settings", ONLY, {
        ...before,
        name: name ?? before.name,
        gameOptions: { ...before.gameOptions, ...gameOptions },
        options: { ...before.options, ...options },
        paused: paused ?? before.paused,
      });
      if (table.settings.paused !== before.paused) log.event(`${seat.name} ${paused ? "paused" : "resumed"} play`);
      return checkValues(running.game.optionFields, table.settings.gameOptions);
    },
  },
  "rename-seat": {
    players: "anyTime",
    handle({ table, seat, gm, log }, command) {
      if (!gm && command.seat !== seat.id) return GM_ONLY;
      const renamed = table.get("seats", command.seat);
      if (!renamed) return NO_SEAT;
      const name = uniqueSeatName(table, command.name, renamed.id);
      table.set("seats", renamed.id, { ...renamed, name });
      if (name !== renamed.name) log.event(`${renamed.name} is now called ${name}`);
      return undefined;
    },
  },
  "remove-seat": {
    handle({ table, seat, log }, command) {
      const removed = table.get("seats", command.seat);
      if (!removed) return NO_SEAT;
      if (removed.id === seat.id) return refuse("own-seat", "You can't remove your own seat.");
      for (const character of charactersOf(table, removed.id)) {
        table.set("characters", character.id, without(character, "seat"));
      }
      table.set("seats", removed.id, undefined);
      log.event(`${seat.name} removed ${removed.name}'s seat`);
      return undefined;
    },
  },
};
