import { Link2, Unlink2, X } from "lucide-react";
import { pointOfInterest } from "../../client/drawing/keyboard-point";
import { ownTemplates, templateAt } from "../../client/measuring/templates";
import { actorFor } from "../../client/play/known";
import type { TableClient } from "../../client/table-client";
import { type Action, inGroup } from "../feature";

/** A template's own menu, and what a token's menu has for its auras. */
export function templateActions(client: TableClient): Action[] {
  const held = (): ReturnType<typeof templateAt> => {
    const at = client.ui.getState().menu?.at ?? pointOfInterest(client);
    return at && templateAt(client, at);
  };
  const auras = (): string[] =>
    ownTemplates(client).flatMap(([id, { token }]) =>
      token && client.ui.getState().selection.includes(token) ? [id] : [],
    );
  const attach = (token: string | null): void =>
    void client.run({ type: "attach-template", template: held()?.[0] ?? "", token });
  const remove = (template: string): void => void client.run({ type: "remove-template", template });

  return [
    ...inGroup("Tools", { places: ["map-menu"] }, [
      {
        label: "Remove this template",
        icon: X,
        available: () => held() !== undefined,
        run: () => remove(held()?.[0] ?? ""),
      },
      {
        label: "Make this template follow the selected token",
        icon: Link2,
        available: () => held() !== undefined && held()?.[1].token === undefined && actorFor(client) !== undefined,
        run: () => attach(actorFor(client)?.id ?? null),
      },
      {
        label: "Leave this template here",
        icon: Unlink2,
        available: () => held()?.[1].token !== undefined,
        run: () => attach(null),
      },
    ]),
    {
      group: "Scene",
      places: ["selection"],
      label: "Remove its aura",
      icon: X,
      available: () => auras().length > 0,
      run: () => auras().map(remove),
    },
  ];
}
