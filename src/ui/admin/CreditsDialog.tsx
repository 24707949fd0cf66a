import type { ReactNode } from "react";
import { GAMES } from "../../rules/registry";
import { Dialog } from "../kit/overlays/Dialog";

export function CreditsDialog(): ReactNode {
  const games = new Intl.ListFormat("en").format([...GAMES.map((game) => game.name), "USR"]);
  return (
    <Dialog title="Credits" size="narrow">
      <p>
        Token icons are by Lorc, Delapouite and the other artists of{" "}
        <a href="https://game-icons.net" target="_blank" rel="noreferrer">
          game-icons.net
        </a>
        , under{" "}
        <a href="https://creativecommons.org/licenses/by/3.0/" target="_blank" rel="noreferrer">
          CC BY 3.0
        </a>
        . Sightline recolours them.
      </p>
      <p>Interface icons are from Lucide (ISC licence). The typeface is Inter (SIL Open Font License).</p>
      <p>
        {games} belong to their authors. Their names and licences are in <code>docs/credits.md</code>, which comes with
        Sightline.
      </p>
      <p>
        The d20 game follows the System Reference Document 5.1 by Wizards of the Coast LLC, under{" "}
        <a href="https://creativecommons.org/licenses/by/4.0/" target="_blank" rel="noreferrer">
          CC BY 4.0
        </a>
        .
      </p>
    </Dialog>
  );
}
