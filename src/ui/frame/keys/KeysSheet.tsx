import "./help.css";
import { type ReactNode, useContext } from "react";
import { Keys } from "../../kit/Keys";
import { Dialog } from "../../kit/overlays/Dialog";
import { useClient } from "../../use-client";
import { ActionsContext, byGroup } from "../actions";

type Rows = readonly (readonly [what: string, how: ReactNode])[];

function keysOf(shortcuts: readonly string[]): ReactNode {
  return shortcuts.slice(0, 2).map((shortcut, index) => (
    <span key={shortcut} className="row">
      {index > 0 && "or"}
      <Keys shortcut={shortcut} />
    </span>
  ));
}

const GESTURES: Readonly<Record<string, Rows>> = {
  Moving: [
    ["Move a token", "Drag it"],
    ["Step", "Arrows or number pad"],
    ["Confirm a planned move", keysOf(["Enter"])],
    ["Waypoint, while dragging", keysOf(["f", " "])],
    ["Remove a waypoint", keysOf(["Backspace"])],
    ["Cancel or let go", keysOf(["Escape"])],
  ],
  "Mouse and touch": [
    ["Pan", "Right-drag, or one finger"],
    ["Zoom", "Wheel or pinch"],
    ["Ping", "Press and hold"],
    ["Move by touch", "Tap it, tap a space, confirm"],
    ["Menu", "Right-click"],
  ],
  Chat: [
    ["Roll", <code key="roll">/r 2d6+3</code>],
    ["Roll for you and the GM", <code key="gm">/gmroll d20</code>],
    ["Whisper", <code key="whisper">/w name hello</code>],
    ["Act it out", <code key="me">/me bows</code>],
    ["Earlier messages", keysOf(["ArrowUp"])],
  ],
};

const GM_GESTURES: Rows = [
  ["Select several", "Drag a box, or Shift-click"],
  ["Move through walls", "Shift-drag"],
  ["Copy a token", "Alt-drag"],
  ["Bring everyone's view", "Shift, press and hold"],
];

export function KeysSheet(): ReactNode {
  const client = useClient();
  const bound = useContext(ActionsContext).filter((action) => action.keys?.length);
  const sections = [
    ...Object.entries({ ...GESTURES, ...(client.isGm && { "For the GM": GM_GESTURES }) }),
    ...byGroup(bound).map(([group, actions]): [string, Rows] => [
      group,
      actions.map(({ label, keys = [] }) => [label, keysOf(keys)]),
    ]),
  ];
  return (
    <Dialog title="Keys and gestures" size="wide">
      <div className="keys-sheet">
        {sections.map(([title, rows]) => (
          <section key={title}>
            <h3 className="eyebrow">{title}</h3>
            <dl>
              {rows.map(([what, how]) => (
                <div key={what} className="row">
                  <dt className="grow">{what}</dt>
                  <dd className="row muted">{how}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
