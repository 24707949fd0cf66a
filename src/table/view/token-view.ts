import { isPlayerCharacter } from "../../tokens/sides";
import { actorOf, gameOf } from "../game";
import type { Character, Settings, Token } from "../records/play";
import { hasOpenNumbers } from "../seats";
import { nameForPlayers } from "../sight/memory/names";
import type { Table } from "../table";
import type { TokenView } from "./records";

interface Views {
  readonly character: Character;
  readonly settings: Settings;
  readonly met: unknown;
  readonly whole: TokenView;
  readonly forPlayers: TokenView;
}

function build(table: Table, token: Token, character: Character): Views {
  const { settings } = table;
  const status = gameOf(table).status(actorOf(character), settings.gameOptions);
  const plain: TokenView = {
    id: token.id,
    scene: token.scene,
    at: token.at,
    elevation: token.elevation,
    hidden: token.hidden,
    name: character.name,
    look: character.look,
    side: character.side,
    size: character.size,
    hero: isPlayerCharacter(character),
    ...(character.seat !== undefined && { seat: character.seat }),
    flying: character.flying,
    down: character.down || status.down,
    conditions: [...status.conditions, ...character.conditions],
    tracks: status.publicTracks,
    rateBonus: 0,
    small: false,
    heavyArmor: false,
  };
  const numbers = {
    tracks: status.tracks,
    rateBonus: character.rateBonus + status.rateBonus,
    small: character.small || status.small,
    heavyArmor: character.heavyArmor || status.heavyArmor,
    ...(status.speed !== undefined && { speed: status.speed }),
    budget: token.budget,
    ...(status.budgets && { budgets: status.budgets }),
    ...(token.nextRoll && { nextRoll: token.nextRoll }),
    ...(token.nextDefences && { nextDefences: token.nextDefences }),
    ...(token.newcomer && { newcomer: token.newcomer }),
  };
  const numbered = { ...plain, ...numbers };
  const { whole = [], seen = [] } = token.trail ?? {};
  const met = table.get("met", token.id);
  const name = nameForPlayers(table, character);
  const knownAs = name !== character.name && (met || character.alias) && { knownAs: name };
  return {
    character,
    settings,
    met,
    whole: { ...numbered, ...(whole.length > 1 && { trail: whole }), ...knownAs },
    forPlayers: {
      ...(hasOpenNumbers(table, character) ? numbered : plain),
      name,
      ...(seen.length > 1 && { trail: seen }),
    },
  };
}

/** Keeps each token's views until a record that they were built from changes. */
export class TokenViews {
  private readonly built = new WeakMap<Token, Views>();

  constructor(private readonly table: Table) {}

  of(id: string): Views | undefined {
    const { table } = this;
    const token = table.get("tokens", id);
    const character = table.get("characters", id);
    if (!token || !character) return undefined;
    let views = this.built.get(token);
    if (views?.character !== character || views.settings !== table.settings || views.met !== table.get("met", id)) {
      views = build(table, token, character);
      this.built.set(token, views);
    }
    return views;
  }
}

/** A token as a GM, or else a player who sees it, is told of it. */
export function tokenView(table: Table, tokenId: string, forGm: boolean): TokenView | undefined {
  return table.tokenViews.of(tokenId)?.[forGm ? "whole" : "forPlayers"];
}

/** Every token on a scene, as it truly is. */
export function tokensOn(table: Table, scene: string): TokenView[] {
  return [...table.on("tokens", scene).keys()].flatMap((id) => tokenView(table, id, true) ?? []);
}
