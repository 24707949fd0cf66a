import { Bot, ChartColumn, Check, FastForward } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { TableClient } from "../../client/table-client";
import { FightTrial } from "../../client/tactics/fight-trial";
import { Tactics } from "../../client/tactics/tactics";
import type { TokenView } from "../../table/view/records";
import { type Feature, inGroup } from "../feature";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { ACCEPT_KEY, ProposalBar } from "./ProposalBar";
import "./tactics.css";

const TrialCard = lazyDialog(async () => (await import("./TrialCard")).TrialCard);

export function tacticsFeature(client: TableClient): Feature {
  const tactics = new Tactics(client, sessionStorage);
  const trial = new FightTrial(client);
  const mayPlay = (): boolean => {
    const { onTurn } = tactics;
    return onTurn !== undefined && tactics.plays(onTurn);
  };
  const heroes = (): TokenView[] => (tactics.encounter ? client.selected.filter(({ hero }) => hero) : []);
  const areHanded = (): boolean => heroes().length > 0 && heroes().every((hero) => tactics.plays(hero));

  function Overlay(): ReactNode {
    const open = useStore(trial.store, (state) => state.open);
    return (
      <>
        {open && <TrialCard trial={trial} />}
        <ProposalBar tactics={tactics} />
      </>
    );
  }

  return {
    actions: inGroup("Turn", {}, [
      {
        label: "Accept the proposed turn",
        icon: Check,
        keys: [ACCEPT_KEY],
        available: mayPlay,
        run: () => tactics.accept(),
      },
      {
        label: "Play the monsters",
        icon: FastForward,
        keys: [`shift+${ACCEPT_KEY}`],
        available: mayPlay,
        run: () => tactics.playOn(),
      },
      {
        label: "Play this hero like a monster",
        icon: Bot,
        available: () => heroes().length > 0,
        active: areHanded,
        run() {
          const over = !areHanded();
          for (const { id } of heroes()) tactics.hand(id, over);
        },
      },
      {
        id: "try-fight",
        label: "Try this fight",
        icon: ChartColumn,
        places: ["map-menu"],
        available: () => client.tokens.length > 1,
        // One token is selected most of the time, and means nothing here.
        run: () => trial.open(client.selected.length > 1 ? client.ui.getState().selection : []),
      },
    ]),
    Overlay,
    stop() {
      tactics.stop();
      trial.close();
    },
  };
}
