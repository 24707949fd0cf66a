import { Link2, Unlink2, X } from "lucide-react";
import { pointOfInterest } from "../../client/drawing/keyboard-point";
import { ownTemplates, templateAt } from "../../client/measuring/templates";
import { actorFor } from "../../client/play/known";
import type { TableClient } from "../../client/table-client";
import { type Action, actingOn, inGroup } from "../feature";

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
  const bearer = (): string | undefined => held()?.[1].token;
  const attach = (template: string, token: string | null): void =>
    void client.run({ type: "attach-template", template, token });
  const remove = (template: string): void => void client.run({ type: "remove-template", template });
  const loose = (): [string, string] | undefined => {
    const [template, token] = [held()?.[0], actorFor(client)?.id];
    return template && token && !bearer() ? [template, token] : undefined;
  };

  return [
    ...inGroup("Tools", { places: ["map-menu"] }, [
      { label: "Remove this template", icon: X, ...actingOn(held, ([id]) => remove(id)) },
      {
        label: "Make this template follow the selected token",
        icon: Link2,
        ...actingOn(loose, (ids) => attach(...ids)),
      },
      {
        label: "Leave this template here",
        icon: Unlink2,
        ...actingOn(
          () => bearer() !== undefined && held(),
          ([id]) => attach(id, null),
        ),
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
