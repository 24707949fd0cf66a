import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { EditedScene } from "../../client/workshop/edit-mode";
import type { Tracing } from "../../client/workshop/tracing/tracing";
import type { Review } from "../../client/workshop/walls/options";
import type { Wall } from "../../map/scene";
import { counted } from "../../words";
import { Button } from "../kit/Button";
import { BottomBar } from "../kit/overlays/slots";
import { FlawBar } from "./Flaws";

/** How the search is going, what it found, and the way to its gaps. */
export function ProposalBar({
  edited,
  tracing,
  review,
}: {
  edited: EditedScene;
  tracing: Tracing;
  review: Review;
}): ReactNode {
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
