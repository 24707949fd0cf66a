import { ImagePlus, MousePointer2 } from "lucide-react";
import { memo, type ReactNode, useId } from "react";
import { useStore } from "zustand";
import { paintStamp } from "../../board/props/art";
import { type PropTool, takeProp } from "../../client/workshop/props/tool";
import { stampAt } from "../../map/props/prop";
import { STAMP_IDS, STAMPS, type StampId } from "../../map/props/stamps";
import { hintFor } from "../kit/device";
import { FileButton } from "../kit/files";
import { useClient } from "../use-client";

/** Twice the size that it is shown at, for a dense screen. */
const THUMBNAIL = 80;

const Thumbnail = memo(function Thumbnail({ stamp }: { stamp: StampId }): ReactNode {
  const paint = (canvas: HTMLCanvasElement | null): void => {
    const pen = canvas?.getContext("2d");
    if (!pen) return;
    const [across, down] = STAMPS[stamp].size;
    const scale = (0.94 * THUMBNAIL) / Math.max(across, down);
    pen.setTransform(1, 0, 0, 1, THUMBNAIL / 2, THUMBNAIL / 2);
    paintStamp(pen, stamp, across * scale, down * scale);
  };
  return <canvas ref={paint} width={THUMBNAIL} height={THUMBNAIL} />;
});

export function StampBar({ tool, onPicture }: { tool: PropTool; onPicture(file: File): void }): ReactNode {
  const client = useClient();
  const name = useId();
  const inHand = useStore(tool.options, (options) => options.inHand);
  const choice = (label: string, checked: boolean, pick: () => void, face: ReactNode): ReactNode => (
    <label key={label} className="stamp" title={label}>
      {face}
      <input type="radio" name={name} aria-label={label} checked={checked} onChange={pick} />
    </label>
  );
  return (
    <>
      <div role="radiogroup" aria-label="Stamp" className="stamps">
        {choice(
          "Select a prop",
          !inHand,
          () => tool.options.setState({ inHand: undefined }),
          <MousePointer2 size={20} />,
        )}
        {STAMP_IDS.map((stamp) =>
          choice(
            STAMPS[stamp].name,
            inHand?.stamp === stamp,
            () => takeProp(client, stampAt(stamp, [0, 0])),
            <Thumbnail stamp={stamp} />,
          ),
        )}
      </div>
      <FileButton
        icon={ImagePlus}
        label="Add a picture as a prop"
        accept="image/*"
        onFiles={([file]) => onPicture(file)}
      />
      <p className="workshop-hint">
        {inHand
          ? hintFor("Click to put it down. R turns it, and Escape empties your hand.", "Tap to put it down.")
          : hintFor(
              "Pick a stamp, or click a prop to change it. Drag one to move it; hold Alt to leave the grid.",
              "Pick a stamp, or tap a prop to change it. Drag one to move it.",
            )}
      </p>
    </>
  );
}
