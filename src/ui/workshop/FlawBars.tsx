import { Check, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { EditedScene } from "../../client/workshop/edit-mode";
import type { Tracing } from "../../client/workshop/tracing/tracing";
import { flawsOn, mend } from "../../client/workshop/walls/flaws";
import type { Review } from "../../client/workshop/walls/options";
import { samePoint } from "../../map/plane";
import type { Wall } from "../../map/scene";
import { along } from "../../map/segments";
import type { Point } from "../../map/units";
import { counted } from "../../words";
import { Button } from "../kit/Button";
import { BottomBar } from "../kit/overlays/slots";

/** How the search is going, what it found, and the way to its gaps. */
export function FoundWallsBar(props: { edited: EditedScene; tracing: Tracing; review: Review }): ReactNode {
  const { edited, tracing, review } = props;
  const { proposal, progress, doors } = review;
  const gaps = proposal?.gaps.map((gap): Wall => ({ ...gap, kind: "wall" })) ?? [];
  const found =
    proposal &&
    `${counted(proposal.walls.length, "wall")}, ${counted(doors.length, "door")}, ${counted(proposal.rooms.length, "room")} closed`;
  return (
    <>
      <BottomBar label="Proposal">
        <span role="status">{found ?? "Finding walls"}</span>
        {progress !== undefined && <progress aria-label="Finding walls" value={progress || undefined} />}
        <Button variant="quiet" onPress={() => tracing.discard()}>
          {proposal ? "Discard" : "Cancel"}
        </Button>
        {proposal && (
          <Button variant="primary" icon={Check} isDisabled={progress !== undefined} onPress={() => tracing.accept()}>
            Accept
          </Button>
        )}
      </BottomBar>
      <FlawBar edited={edited} label="Gaps" flaws={gaps} text={`${counted(gaps.length, "gap")} left open`} singly />
    </>
  );
}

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
function FlawBar({ edited, label, text, flaws, singly }: FlawBarProps): ReactNode {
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
