import type { Command, CommandOf } from "../schema";

// Apart from the schema, which a player's browser then needn't fetch.

const OF_A_TURN = ["move", "take-stairs", "act", "set-door", "next-turn", "previous-turn", "delay-turn"] as const;
export type TurnCommand = CommandOf<(typeof OF_A_TURN)[number]>;

export function belongsToTurn(command: Command): command is TurnCommand {
  return OF_A_TURN.some((type) => type === command.type);
}
