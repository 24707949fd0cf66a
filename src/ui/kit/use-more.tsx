import { type ReactNode, useState } from "react";
import { Button } from "./Button";

/** For a list too long to draw at once: how many rows to show, and a button for more while there are any. */
export function useMore(rows: number, step: number): [shown: number, button: ReactNode] {
  const [shown, setShown] = useState(step);
  const button = rows > shown && (
    <Button onPress={() => setShown(shown + step)}>Show more ({rows - shown} left)</Button>
  );
  return [shown, button];
}
