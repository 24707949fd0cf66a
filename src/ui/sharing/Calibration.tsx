import { type ReactNode, useState } from "react";
import { preferences } from "../../board/preferences";
import { pixelsToAnInch } from "../../client/presence/display";
import { Button } from "../kit/Button";
import { NumberField } from "../kit/forms/NumberField";
import { Dialog } from "../kit/overlays/Dialog";
import { useClose } from "../kit/overlays/slots";

const USUAL_DIAGONAL = 43;
const SAMPLE_INCHES = 4;

export function Calibration(): ReactNode {
  const close = useClose();
  const saved = preferences.getState().diagonal;
  const [diagonal, setDiagonal] = useState(saved ?? USUAL_DIAGONAL);
  const inch = pixelsToAnInch(screen, diagonal);
  const save = (value: number | undefined): void => {
    preferences.setState({ diagonal: value });
    close();
  };
  const footer = (
    <>
      {saved && <Button onPress={() => save(undefined)}>Follow the GM's zoom</Button>}
      <Button variant="primary" onPress={() => save(diagonal)}>
        Use one-inch spaces
      </Button>
    </>
  );
  return (
    <Dialog title="One-inch grid" size="wide" footer={footer}>
      <p>For real miniatures: each space is drawn an inch across. This screen remembers its size.</p>
      <NumberField
        label="Screen size in inches, corner to corner"
        min={7}
        max={150}
        fractions
        value={diagonal}
        onChange={setDiagonal}
      />
      <div className="inch-sample" style={{ width: SAMPLE_INCHES * inch, height: inch, backgroundSize: 2 * inch }} />
      <p className="muted">
        Hold a ruler to these squares: together they should be {SAMPLE_INCHES} inches (10.2 cm). If they are longer,
        raise the size a little; if shorter, lower it.
      </p>
    </Dialog>
  );
}
