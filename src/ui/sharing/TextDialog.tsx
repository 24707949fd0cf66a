import { type FormEvent, type ReactNode, useState } from "react";
import type { DrawTool } from "../../client/drawing/draw-tool";
import { drawingSchema } from "../../map/scene";
import { Button } from "../kit/Button";
import { TextField } from "../kit/forms/fields";
import { Dialog } from "../kit/overlays/Dialog";
import { useClient } from "../use-client";

const LONGEST = drawingSchema.shape.text.unwrap().maxLength ?? undefined;

export function TextDialog({ tool }: { tool: DrawTool }): ReactNode {
  const client = useClient();
  const [text, setText] = useState("");
  const write = (event: FormEvent): void => {
    event.preventDefault();
    tool.write(text);
    client.closeDialog();
  };
  return (
    <Dialog title="Write on the map" size="narrow">
      <form className="stack" onSubmit={write}>
        <TextField label="Text" autoFocus maxLength={LONGEST} value={text} onChange={setText} />
        <Button type="submit" variant="primary" isDisabled={!text.trim()}>
          Write
        </Button>
      </form>
    </Dialog>
  );
}
