/** Mouse gestures on a tool, at 50 pixels a space. */
export function gesturesOn(tool) {
  const pointer = (at, more?) => ({ at, pixel: 0.02, touch: false, shift: false, alt: false, mod: false, ...more });
  const hold = ([first, ...rest], more?) => {
    tool.down(pointer(first, more));
    for (const at of rest) tool.move(pointer(at, more));
  };
  const drag = (points, more?) => {
    hold(points, more);
    tool.up(pointer(points.at(-1), more));
  };
  return { pointer, hold, drag };
}
