import { CircleUser, type LucideIcon, Map as MapIcon, ScrollText, TreePine } from "lucide-react";
import type { ReactNode } from "react";
import { DROP_USES, type DropUse } from "../../client/importing/picture-use";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/overlays/Dialog";
import type { Dropped } from "./dropped-pictures";

const USES: Readonly<Record<DropUse, readonly [icon: LucideIcon, label: string, hint: string]>> = {
  map: [MapIcon, "A map", "A new scene, with its grid found for you"],
  token: [CircleUser, "A token", "Someone who moves and fights"],
  prop: [TreePine, "A prop", "A thing on this scene, such as a cart or a tree"],
  handout: [ScrollText, "A handout", "A page in the journal, to show when you choose"],
};

/** The likely answer comes first and has the focus, so Enter takes it. */
export function PictureUseDialog({ dropped, answer }: { dropped: Dropped; answer(use?: DropUse): void }): ReactNode {
  const { files, likely } = dropped;
  const title = files.length > 1 ? `What is each of these ${files.length} pictures?` : "What is this picture?";
  return (
    <Dialog title={title} size="narrow" onClose={() => answer()}>
      <p className="muted truncate">{files.map(({ name }) => name).join(", ")}</p>
      {[likely, ...DROP_USES.filter((use) => use !== likely)].map((use) => {
        const [icon, label, hint] = USES[use];
        const first = use === likely;
        return (
          <Button
            key={use}
            className="picture-use"
            icon={icon}
            variant={first ? "primary" : "plain"}
            autoFocus={first}
            onPress={() => answer(use)}
          >
            <span>
              {label} <small>{hint}</small>
            </span>
          </Button>
        );
      })}
    </Dialog>
  );
}
