import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Bench } from "../../client/workshop/craft";
import { closeGaps, gapsOn } from "../../client/workshop/walls/gaps";
import { along } from "../../formats/walls/segments";
import { counted } from "../../formats/wording";
import { samePoint } from "../../map/plane";
import type { Point } from "../../map/units";
import { Button } from "../kit/Button";
import { BottomBar } from "../kit/slots";

const CLOSE_UP = 8;

/** Says how many gaps would leak sight, walks the view round them, and closes one or all. */
export function Gaps({ bench }: { bench: Bench }): ReactNode {
  const [visited, setVisited] = useState<Point>();
  const gaps = gapsOn(bench);
  if (gaps.length === 0) return null;
  const shown = gaps.findIndex((gap) => visited && samePoint(along(gap, 0.5), visited));
  const showNext = (): void => {
    const middle = along(gaps[(shown + 1) % gaps.length], 0.5);
    setVisited(middle);
    bench.client.camera?.lookAt(middle, CLOSE_UP);
  };
  const isOneOfMany = shown !== -1 && gaps.length > 1;
  return (
    <BottomBar label="Gaps">
      <span className="workshop-gaps row" role="status">
        <TriangleAlert size={16} />
        {counted(gaps.length, "gap")} would leak sight
      </span>
      <Button variant="quiet" onPress={showNext}>
        {isOneOfMany ? "Next" : "Show"}
      </Button>
      {isOneOfMany && <Button onPress={() => closeGaps(bench, [gaps[shown]])}>Close this one</Button>}
      <Button onPress={() => closeGaps(bench, gaps)}>{gaps.length > 1 ? "Close all" : "Close it"}</Button>
    </BottomBar>
  );
}
