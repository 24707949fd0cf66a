import { Flag, Hourglass, ListMinus, ListOrdered, ListPlus, StepBack, StepForward, Swords, Users } from "lucide-react";
import { knownTo } from "../../client/play/known";
import type { TableClient } from "../../client/table-client";
import { scenesJoinedTo } from "../../map/stairs";
import { playersTypeInitiative, wrongTurn } from "../../table/verdicts/knowledge";
import type { TokenView } from "../../table/view/records";
import { isParty } from "../../tokens/sides";
import { type Action, inGroup } from "../feature";

export function turnToken(client: TableClient): TokenView | undefined {
  const turn = client.encounter?.turn;
  return knownTo(client)?.tokens.find(({ id }) => id === turn);
}

/** A GM's turn is that of any token without a player. */
export function isMyTurn(client: TableClient): boolean {
  const token = turnToken(client);
  return token !== undefined && (token.seat ? token.seat === client.you?.id : client.isGm);
}

export function typesInitiative({ isGm, you, settings }: TableClient): boolean {
  return isGm || (you?.role === "player" && settings !== undefined && playersTypeInitiative(settings.options));
}

/** Each group takes the number of its first token. */
export function shareInitiative(client: TableClient, groups: readonly (readonly string[])[]): void {
  const numbers = new Map(client.encounter?.order.map(({ token, initiative }) => [token, initiative]));
  const entries = groups.flatMap((group) => group.map((token) => ({ token, initiative: numbers.get(group[0]) ?? 0 })));
  void client.run({ type: "set-initiative", entries });
}

export function turnActions(client: TableClient): Action[] {
  const scene = (): string => client.scene?.id ?? "";
  const running = (): boolean => client.isGm && client.encounter !== undefined;
  const mayStart = (): boolean => client.isGm && client.tokens.length > 0 && !client.encounter;
  const isFoughtNearby = (): boolean =>
    client.isGm &&
    scenesJoinedTo(client.records.all("stairs"), scene()).some((floor) => client.records.get("encounters", floor));
  const selectedIds = (inOrder: boolean): string[] => {
    const order = new Set(client.encounter?.order.map(({ token }) => token));
    return client.ui.getState().selection.filter((id) => order.has(id) === inOrder);
  };
  const isEnding = (): boolean =>
    client.pending.some((command) => command.type === "next-turn" && !wrongTurn(client.encounter, command.during));
  const ambush = (): void => {
    const party = client.tokens.filter((token) => isParty(token) && !token.hidden);
    const tokens = [...new Set([...party, ...client.selected].map(({ id }) => id))];
    void client.run({ type: "start-encounter", scene: scene(), tokens, reveal: true });
  };

  return inGroup("Turn", {}, [
    {
      id: "end-turn",
      label: "End turn",
      icon: StepForward,
      keys: ["e"],
      available: () => running() || isMyTurn(client),
      run: () => isEnding() || client.run({ type: "next-turn", scene: scene() }),
    },
    {
      id: "delay-turn",
      label: "Let the next one go first",
      icon: Hourglass,
      available: () => running() || isMyTurn(client),
      run: () => client.run({ type: "delay-turn", scene: scene() }),
    },
    {
      id: "start-encounter",
      label: "Start encounter",
      icon: Swords,
      available: mayStart,
      run: () => client.run({ type: "start-encounter", scene: scene() }),
    },
    {
      id: "ambush",
      label: "Reveal and roll initiative",
      icon: Swords,
      places: ["selection"],
      available: () => mayStart() && client.selected.some((token) => !isParty(token)),
      run: ambush,
    },
    {
      label: "Step back a turn",
      icon: StepBack,
      keys: ["shift+e"],
      available: running,
      run: () => client.run({ type: "previous-turn", scene: scene() }),
    },
    {
      id: "turn-order",
      label: "Change the turn order",
      icon: ListOrdered,
      available: () => running() || (client.encounter !== undefined && typesInitiative(client)),
      run: () => client.openDialog("turn-order"),
    },
    {
      label: "Share one initiative",
      icon: Users,
      places: ["selection"],
      available: () => running() && selectedIds(true).length > 1,
      run: () => shareInitiative(client, [selectedIds(true)]),
    },
    {
      label: "Add to the turn order",
      icon: ListPlus,
      places: ["selection"],
      available: () => selectedIds(false).length > 0 && (running() || isFoughtNearby()),
      run: () => client.run({ type: "join-encounter", tokens: selectedIds(false) }),
    },
    {
      label: "Remove from the turn order",
      icon: ListMinus,
      places: ["selection"],
      available: () => running() && selectedIds(true).length > 0,
      run: () => client.run({ type: "leave-encounter", tokens: selectedIds(true) }),
    },
    {
      label: "End encounter",
      icon: Flag,
      available: running,
      run: () => client.run({ type: "end-encounter", scene: scene() }),
    },
  ]);
}
