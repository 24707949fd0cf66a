import { isPlayerCharacter } from "../../tokens/sides";
import { actorOf, gameOf } from "../game";
import type { Character, Token } from "../records/play";
import { hasOpenNumbers } from "../seats";
import { nameForPlayers } from "../sight/memory/names";
import type { Table } from "../table";
import type { TokenView } from "./records";

type Draft = { -readonly [Key in keyof TokenView]: TokenView[Key] };

/** Built by assignment, since spreading is many times slower and this runs for every change to a token. */
function build(table: Table, token: Token, character: Character, forGm: boolean): TokenView {
  const status = gameOf(table).status(actorOf(character), table.settings.gameOptions);
  const knownAs = nameForPlayers(table, character);
  const view: Draft = {
    id: token.id,
    scene: token.scene,
    at: token.at,
    elevation: token.elevation,
    hidden: token.hidden,
    name: forGm ? character.name : knownAs,
    look: character.look,
    side: character.side,
    size: character.size,
    hero: isPlayerCharacter(character),
    flying: character.flying,
    down: character.down || status.down,
    conditions: character.conditions.length > 0 ? [...status.conditions, ...character.conditions] : status.conditions,
    tracks: status.publicTracks,
    rateBonus: 0,
    small: false,
    heavyArmor: false,
  };
  if (character.seat !== undefined) view.seat = character.seat;
  if (forGm || hasOpenNumbers(table, character)) {
    view.tracks = status.tracks;
    view.rateBonus = character.rateBonus + status.rateBonus;
    view.small = character.small || status.small;
    view.heavyArmor = character.heavyArmor || status.heavyArmor;
    view.budget = token.budget;
    if (status.speed !== undefined) view.speed = status.speed;
    if (status.budgets) view.budgets = status.budgets;
    if (token.nextRoll) view.nextRoll = token.nextRoll;
    if (token.nextDefences) view.nextDefences = token.nextDefences;
    if (token.newcomer) view.newcomer = token.newcomer;
  }
  const trail = token.trail?.[forGm ? "whole" : "seen"];
  if (trail && trail.length > 1) view.trail = trail;
  if (forGm && knownAs !== character.name && (table.get("met", token.id) || character.alias)) view.knownAs = knownAs;
  return view;
}

/** Keeps each token's views until a record that they were built from changes. */
export class TokenViews {
  private readonly whole = new Map<string, TokenView | undefined>();
  private readonly forPlayers = new Map<string, TokenView | undefined>();
  private listed?: { readonly scene: string; readonly tokens: readonly TokenView[] };

  constructor(private readonly table: Table) {
    table.watch(({ collection, id, after }) => {
      if (collection === "settings") {
        this.whole.clear();
        this.forPlayers.clear();
        this.listed = undefined;
      } else if (collection === "tokens" || collection === "characters" || collection === "met") {
        // To delete a key and add it again is far slower than to change its value.
        if (after) this.whole.set(id, undefined);
        else this.whole.delete(id);
        this.forPlayers.delete(id);
        this.listed = undefined;
      }
    });
  }

  of(id: string, forGm: boolean): TokenView | undefined {
    const { table } = this;
    const built = forGm ? this.whole : this.forPlayers;
    const known = built.get(id);
    if (known) return known;
    const token = table.get("tokens", id);
    const character = table.get("characters", id);
    const view = token && character && build(table, token, character, forGm);
    if (view) built.set(id, view);
    return view;
  }

  on(scene: string): readonly TokenView[] {
    if (this.listed?.scene === scene) return this.listed.tokens;
    const tokens: TokenView[] = [];
    for (const id of this.table.on("tokens", scene).keys()) {
      const token = this.whole.get(id) ?? this.of(id, true);
      if (token) tokens.push(token);
    }
    this.listed = { scene, tokens };
    return tokens;
  }
}

/** A token as a GM, or else a player who sees it, is told of it. */
export function tokenView(table: Table, tokenId: string, forGm: boolean): TokenView | undefined {
  return table.tokenViews.of(tokenId, forGm);
}

/** Every token on a scene, as it truly is. */
export function tokensOn(table: Table, scene: string): readonly TokenView[] {
  return table.tokenViews.on(scene);
}
