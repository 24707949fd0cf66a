import { ImageUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { uploadPicture } from "../../client/importing/small-pictures";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { FileButton } from "../kit/files";
import { Busy, Notice } from "../kit/Notice";
import { useClient } from "../use-client";
import { Handout } from "./Handout";

export function PictureDialog({ picture, onClose }: { picture: string | undefined; onClose(): void }): ReactNode {
  const client = useClient();
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState<string>();
  const show = async ([file]: File[]): Promise<void> => {
    setSending(true);
    const sent = await uploadPicture(client.link, file, "handout");
    setProblem(sent.ok ? undefined : sent.message);
    if (sent.ok) await client.run({ type: "configure", showing: sent.id });
    setSending(false);
  };
  const stop = (): void => {
    void client.run({ type: "configure", showing: null });
    onClose();
  };
  const controls = (
    <>
      <FileButton
        accept="image/*"
        icon={ImageUp}
        variant={picture ? "plain" : "primary"}
        isDisabled={sending}
        onFiles={show}
      >
        {picture ? "Show another" : "Choose a picture"}
      </FileButton>
      {picture && (
        <Button variant="primary" onPress={stop}>
          Stop showing
        </Button>
      )}
    </>
  );
  const title = client.isGm ? (picture ? "The players see this" : "Show a picture") : "The GM shows you this";
  return (
    <Dialog title={title} size={picture ? "wide" : "narrow"} footer={client.isGm && controls} onClose={onClose}>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {sending && <Busy>Sending the picture…</Busy>}
      {picture ? (
        <Handout key={picture} picture={picture} />
      ) : (
        <p className="muted">A portrait, a letter or a view. It opens at once for every player, and on the display.</p>
      )}
    </Dialog>
  );
}
