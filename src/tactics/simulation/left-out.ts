import type { Field, Sheet } from "../../rules/fields";
import type { Actor, Game } from "../../rules/game";
import { actorOf } from "../../table/game";
import { baseName } from "../../table/records/profiles";
import type { Table } from "../../table/table";
import { knowledgeOf } from "../../table/view/knowledge-of";
import { NEUTRAL } from "../../tokens/piece";
import { Abilities } from "../abilities";
import { OPEN_GROUND } from "../worth";
import { SIMULATED_GM } from "./fight";

/** Something on a sheet that no simulated fight uses. */
export interface LeftOut {
  readonly who: string;
  readonly what: string;
  readonly why: "is only text" | "is played by its numbers, not its text" | "neither harms nor heals";
}

/** What a stat block keeps among its traits. */
const NO_ABILITIES = ["languages", "gear"];

/** Without such a note as "(Recharge 5-6)". */
function plainName(name: string): string {
  return name.split("(")[0].trim().toLowerCase();
}

/** The names of the rows that hold a passage of text, such as a monster's traits. */
function passagesOf(game: Game, actor: Actor, table: Table): string[] {
  const isWritten = (field: Field, values: Sheet): boolean =>
    field.kind === "text" && field.long === true && String(values[field.key] ?? "").trim() !== "";
  return game
    .form(actor, table.settings.gameOptions)
    .flatMap(({ fields }) => fields)
    .flatMap((field) => {
      if (field.kind !== "list") return [];
      const rows = (actor.sheet[field.key] ?? []) as readonly Sheet[];
      return rows
        .filter((row) => field.row.some((each) => isWritten(each, row)))
        .map(({ name }) => String(name ?? field.label))
        .filter((name) => !NO_ABILITIES.includes(plainName(name)));
    });
}

/** What is a character's own: not something that anyone in its game can do. */
function ownActions(game: Game, actor: Actor, table: Table): ReturnType<Game["actions"]> {
  const { gameOptions } = table.settings;
  const blank = game.actions({ ...actor, conditions: [], sheet: game.newSheet(actor.hero, gameOptions) }, gameOptions);
  return game
    .actions(actor, gameOptions)
    .filter(({ id, kind }) => blank.every((each) => each.id !== id) || (kind === "attack" && /-\d+$/.test(id)));
}

export function leftOutOf(table: Table, scene: string): LeftOut[] {
  const known = knowledgeOf(table, SIMULATED_GM, scene);
  if (!known) return [];
  const [game, abilities] = [known.game, new Abilities(known)];
  const characters = known.tokens.flatMap(({ id, side }) => (side !== NEUTRAL && known.character(id)) || []);
  const all = characters.flatMap((character) => {
    const who = baseName(character.name);
    const fighter = abilities.fighterOf(character);
    const tried = abilities.of(fighter);
    const isIdle = (id: string, kind: string): boolean => {
      const ability = tried.find(({ spec }) => spec.id === id);
      // An attack that is missing is one that the rules refuse for now, as when it is used up.
      if (!ability) return kind === "other";
      if (ability.range === undefined) return false;
      return characters.every((other) => {
        const { harm, healing, hindrance } = abilities.prospect(ability, abilities.fighterOf(other), OPEN_GROUND);
        return harm + healing + hindrance === 0;
      });
    };
    const idle = ownActions(game, actorOf(character), table).filter(
      ({ id, kind, gmOnly }) => !gmOnly && isIdle(id, kind),
    );
    // A stat block keeps the text of an action beside its numbers.
    const unused = idle.map(({ label }) => plainName(label));
    const used = tried.flatMap(({ spec, times }) => [plainName(spec.label), ...(times > 1 ? ["multiattack"] : [])]);
    const passages = passagesOf(game, actorOf(character), table).filter((what) => !unused.includes(plainName(what)));
    const whyOf = (what: string): LeftOut["why"] =>
      used.includes(plainName(what)) ? "is played by its numbers, not its text" : "is only text";
    return [
      ...idle.map(({ label }): LeftOut => ({ who, what: label, why: "neither harms nor heals" })),
      ...passages.map((what) => ({ who, what, why: whyOf(what) })),
    ];
  });
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
