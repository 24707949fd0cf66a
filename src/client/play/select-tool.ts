import type { Drag, Tool, ToolKey, ToolPointer } from "../tool";
import { SELECT_TOOL } from "../ui-state";
import { click, tokenToGrab } from "./clicks";
import { boxDrag, type PlayDrag, tokenDrag } from "./drags";
import { moveKey, stepKey } from "./keys";
import { tokensAt } from "./known";
import type { Play } from "./play";

/** Selects, moves and targets tokens, and opens doors. */
export class SelectTool implements Tool {
  readonly id = SELECT_TOOL;
  private dragged?: PlayDrag;

  constructor(private readonly play: Play) {}

  hover({ at }: ToolPointer): void {
    this.play.hover(at);
  }

  leave(): void {
    this.play.hover(undefined);
  }

  click(pointer: ToolPointer): void {
    click(this.play, pointer);
  }

  drag(press: ToolPointer): Drag | undefined {
    const { client, store } = this.play;
    const [grid, token] = [client.ground?.grid, tokenToGrab(client, press)];
    if (!grid || !(token || (client.isGm && !press.touch))) return undefined;
    this.play.hover(undefined);
    this.dragged = token ? tokenDrag(this.play, grid, token, press) : boxDrag(this.play, grid, press);
    store.setState({ dragging: true, door: undefined });
    return {
      move: (pointer) => this.dragged?.move(pointer),
      drop: (pointer) => {
        this.dragged?.move(pointer);
        this.letGo()?.drop(pointer);
      },
    };
  }

  doubleClick({ at }: ToolPointer): void {
    const { client, pointing } = this.play;
    const token = tokensAt(client, at).find((each) => client.controls(each));
    if (!token || pointing.aimsArea) return;
    client.select([token.id]);
    client.ui.setState({ sheet: token.id });
  }

  key(key: ToolKey): boolean {
    const { store } = this.play;
    if (key.key === "Escape" && store.getState().door !== undefined) {
      store.setState({ door: undefined });
      return true;
    }
    return moveKey(this.play, key) || (!this.dragged && stepKey(this.play, key));
  }

  cancel(): boolean {
    const dragged = this.letGo();
    dragged?.cancel();
    return dragged !== undefined || this.play.moving.cancel();
  }

  private letGo(): PlayDrag | undefined {
    const { dragged } = this;
    this.dragged = undefined;
    if (dragged) this.play.store.setState({ dragging: false });
    return dragged;
  }
}
