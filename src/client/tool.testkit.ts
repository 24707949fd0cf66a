import { keyboardPointer, Press } from "./tool";

/** Mouse gestures on the tool that `inHand` gives, at 50 pixels a space. */
export function gesturesOn(inHand) {
  const pointer = (at, more?) => ({ ...keyboardPointer(at), ...more });
  let press;
  /** Returns whether the tool took the drag. */
  const hold = ([first, ...rest], more?) => {
    press = new Press(inHand(), pointer(first, more));
    for (const at of rest) press.move(pointer(at, more));
    return press.drag !== undefined;
  };
  const release = (at, more?) => {
    press.release(pointer(at, more));
    press = undefined;
  };
  const drag = (points, more?) => {
    hold(points, more);
    release(points.at(-1), more);
  };
  const hover = (at, more?) => (press ? press.move(pointer(at, more)) : inHand().hover?.(pointer(at, more)));
  return { hold, release, drag, hover, click: (at, more?) => drag([at], more) };
}
