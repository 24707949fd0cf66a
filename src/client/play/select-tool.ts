import { lengthBetween } from "../../map/plane";
import type { TokenView } from "../../table/view/records";
import type { Tool, ToolKey, ToolPointer } from "../tool";
import { SELECT_TOOL } from "../ui-state";
import { click, tokenToGrab } from "./clicks";
import { BoxDrag, type Drag, TokenDrag } from "./drags";
import { moveKey, stepKey } from "./keys";
import { tokensAt } from "./known";
import type { Play } from "./play";

/** How far a press strays, in pixels, before it is a drag. */
const SLOP = { mouse: 4, touch: 9 };

type State =
  | { readonly name: "idle" }
  | { readonly name: "pressing"; readonly start: ToolPointer; readonly token?: TokenView }
  | { readonly name: "dragging"; readonly drag: Drag };

const IDLE: State = { name: "idle" };

/** Selects, moves and targets tokens, and opens doors. */
export class SelectTool implements Tool {
  readonly id = SELECT_TOOL;
  private state = IDLE;

  constructor(private readonly play: Play) {}

  down(pointer: ToolPointer): boolean {
    const { client } = this.play;
    const token = tokenToGrab(client, pointer);
    const takes = token !== undefined || (client.isGm && !pointer.touch);
    this.state = takes ? { name: "pressing", start: pointer, token } : IDLE;
    return takes;
  }

  move(pointer: ToolPointer): void {
    const { state } = this;
    if (state.name === "idle") this.play.hover(pointer.touch ? undefined : pointer.at);
    else if (state.name === "dragging") state.drag.move(pointer);
    else if (lengthBetween(state.start.at, pointer.at) > SLOP[pointer.touch ? "touch" : "mouse"] * pointer.pixel) {
      this.startDrag(state.start, state.token)?.move(pointer);
    }
  }

  up(pointer: ToolPointer): void {
    if (this.state.name === "dragging") this.state.drag.move(pointer);
    const state = this.rest();
    if (state.name === "dragging") state.drag.drop();
    else if (state.name === "pressing") this.tap(pointer);
  }

  tap(pointer: ToolPointer): void {
    click(this.play, pointer);
  }

  doubleTap({ at }: ToolPointer): void {
    const { client, pointing } = this.play;
    const token = tokensAt(client, at).find((each) => client.controls(each));
    if (!token || pointing.aimsArea) return;
    client.select([token.id]);
    client.openDialog("sheet", token.id);
  }

  key(key: ToolKey): boolean {
    const { store } = this.play;
    if (key.key === "Escape" && store.getState().door !== undefined) {
      store.setState({ door: undefined });
      return true;
    }
    return moveKey(this.play, key) || (this.state.name === "idle" && stepKey(this.play, key));
  }

  cancel(): boolean {
    const state = this.rest();
    if (state.name === "dragging") state.drag.cancel();
    return state.name !== "idle" || this.play.moving.cancel();
  }

  private startDrag(start: ToolPointer, token: TokenView | undefined): Drag | undefined {
    const { client, moving } = this.play;
    const grid = client.ground?.grid;
    if (!grid) return undefined;
    this.play.hover(undefined);
    const drag = token ? new TokenDrag(client, moving, grid, token, start.at) : new BoxDrag(client, grid, start);
    this.state = { name: "dragging", drag };
    this.play.store.setState({ dragging: true, door: undefined });
    return drag;
  }

  /** Returns the state that it leaves. */
  private rest(): State {
    const { state } = this;
    this.state = IDLE;
    if (state.name === "dragging") this.play.store.setState({ dragging: false });
    return state;
  }
}
