import { createStore } from "zustand/vanilla";
import { commandSchema } from "../table/commands/schema";
import { TableClient } from "./table-client";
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

/** A client on these records, with the commands that it has `sent`, which must pass the real schema. */
export function clientOf(records, link = {}) {
  const sent = [];
  const send = (command) => {
    sent.push(commandSchema.parse(command));
    return { id: "c", reply: Promise.resolve({ ok: true }) };
  };
  const state = createStore(() => ({ pending: new Map(), dropped: [] }));
  return Object.assign(new TableClient({ records, state, openSketch() {}, publish() {}, send, ...link }), { sent });
}

/** The same, on a scene "s" of 12 by 10 spaces. */
export function clientOnScene(records, kind, link) {
  records.set("scenes", "s", {
    id: "s",
    name: "Yard",
    grid: { kind, columns: 12, rows: 10, feet: 5 },
    lighting: "lit",
    order: 0,
  });
  return clientOf(records, link);
}
