import { createStore } from "zustand/vanilla";
import { presenceSchema } from "../../table/presence";
import { isLayoutCollection } from "../../table/records/layout";
import { Records } from "../../table/records/records";
import { viewFor } from "../../table/view/view-for";
import { tokenCentre } from "../../tokens/footprint";
import { TableClient } from "../table-client";
import { gesturesOn } from "../tool.testkit";
import { Play } from "./play";
import { SelectTool } from "./select-tool";

/** A link straight to a `TestTable`. While `stalled`, commands wait until `deliver`. */
function linkTo(table, seat) {
  const records = new Records();
  const state = createStore(() => ({ status: "live", pending: new Map(), dropped: [] }));
  const catchUp = () => {
    const layout =
      seat === table.gm ? [...table.table.everything()].filter(({ collection }) => isLayoutCollection(collection)) : [];
    const writes = [...viewFor(table.table, seat), ...layout];
    const kept = new Set(writes.map(({ collection, id }) => `${collection} ${id}`));
    const gone = [...records.everything()].filter(({ collection, id }) => !kept.has(`${collection} ${id}`));
    records.apply([...gone.map((write) => ({ ...write, after: undefined })), ...writes]);
  };
  const earlier = table.onDecision;
  table.onDecision = (decision) => {
    earlier(decision);
    catchUp();
  };
  catchUp();

  const waiting = [];
  const showPending = () => state.setState({ pending: new Map(waiting.map(({ id, command }) => [id, command])) });
  const link = {
    records,
    state,
    others: createStore(() => new Map()),
    sent: [],
    presence: {},
    stalled: false,
    openSketch() {},
    publish: (presence) => Object.assign(link.presence, presenceSchema.parse(presence)),
    deliver() {
      for (const { id, command, answer } of waiting.splice(0)) answer(table.try(seat, command, id));
      showPending();
    },
    send(command) {
      const id = `${seat}_${link.sent.push(command)}`;
      const reply = new Promise((answer) => waiting.push({ id, command, answer }));
      showPending();
      if (!link.stalled) link.deliver();
      return { id, reply };
    },
  };
  return link;
}

/** One seat at a `TestTable`, with the select tool in hand, on a board drawn at 50 pixels a space. */
export function sitAt(table, seat) {
  const link = linkTo(table, seat);
  const client = new TableClient(link);
  const play = new Play(client);
  const tool = new SelectTool(play);
  client.addTool(tool);

  const { grid } = client.ground;
  const plain = { shift: false, alt: false, mod: false };
  /** A place is a token's name, a space, or `{ point }`. */
  const pointOf = (place) =>
    typeof place === "string"
      ? tokenCentre(grid, client.records.get("tokens", table.id(place)))
      : (place.point ?? grid.centre(place));
  const mouse = gesturesOn(() => tool);
  const marks = (name) => client.marks.getState()[`play-${name}`] ?? [];
  const person = {
    client,
    link,
    play,
    tool,
    marks,
    hover: (place, more?) => mouse.hover(pointOf(place), more),
    hold: (from, to, more?) => mouse.hold([from, to].map(pointOf), more),
    drop: (place, more?) => mouse.release(pointOf(place), more),
    drag: (from, to, more?) => mouse.drag([from, to].map(pointOf), more),
    click: (place, more?) => mouse.click(pointOf(place), more),
    tap: (place) => person.click(place, { touch: true }),
    press: (...keys) => keys.map((key) => tool.key({ key, code: key, ...plain })).at(-1),
    label: (name) =>
      marks(name)
        .find(({ kind }) => kind === "label")
        ?.text.replaceAll("\u00a0", " "),
    spaces: (name, pattern?) =>
      marks(name).flatMap((mark) =>
        mark.kind === "spaces" && (!pattern || mark.pattern === pattern) ? mark.spaces.map(String) : [],
      ),
    selected: () => client.selected.map(({ name }) => name),
    target: () => client.records.get("tokens", client.ui.getState().target ?? "")?.name,
    toast: () => client.ui.getState().toasts.at(-1)?.text,
  };
  return person;
}
