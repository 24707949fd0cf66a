import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { EditedScene } from "../../client/workshop/edit-mode";
import { flawsOn, mend } from "../../client/workshop/walls/flaws";
import { samePoint } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { along } from "../../map/segments";
import type { Point } from "../../map/units";
import { counted } from "../../words";
import { Button } from "../kit/Button";
import { BottomBar } from "../kit/overlays/slots";

const CLOSE_UP = 8;

export function Flaws({ edited }: { edited: EditedScene }): ReactNode {
  const { gaps, blocked } = flawsOn(edited);
  return (
    <>
      <FlawBar edited={edited} label="Gaps" flaws={gaps} text={`${counted(gaps.length, "gap")} would leak sight`} />
      <FlawBar
        edited={edited}
        label="Blocked openings"
        flaws={blocked}
        text={`A wall lies across ${counted(blocked.length, "opening")}`}
      />
    </>
  );
}

interface FlawBarProps {
  edited: EditedScene;
  label: string;
  text: string;
  flaws: readonly Wall[];
  /** For flaws that may be meant: each is mended only once it has been shown. */
  singly?: boolean;
}

/** Walks the view round the flaws, and mends one or all. */
export function FlawBar({ edited, label, text, flaws, singly }: FlawBarProps): ReactNode {
  const [visited, setVisited] = useState<Point>();
  if (flaws.length === 0) return null;
  const shown = flaws.findIndex((flaw) => visited && samePoint(along(flaw, 0.5), visited));
  const showNext = (): void => {
    const next = flaws[(shown + 1) % flaws.length];
    const middle = along(next, 0.5);
    setVisited(middle);
    edited.client.camera?.lookAt(middle, CLOSE_UP);
    edited.client.camera?.bringIntoView(next.from, next.to);
  };
  const isOneOfMany = shown !== -1 && flaws.length > 1;
  return (
    <BottomBar label={label}>
      <span className="workshop-flaws row" role="status">
        <TriangleAlert size={16} />
        {text}
      </span>
      <Button variant="quiet" onPress={showNext}>
        {isOneOfMany ? "Next" : "Show"}
      </Button>
      {(singly ? shown !== -1 : isOneOfMany) && (
        <Button onPress={() => mend(edited, [flaws[shown]])}>Mend this one</Button>
      )}
      {!singly && <Button onPress={() => mend(edited, flaws)}>{flaws.length > 1 ? "Mend all" : "Mend it"}</Button>}
    </BottomBar>
  );
}
