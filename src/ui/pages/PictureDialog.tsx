import { ImageUp } from "lucide-react";
import type { ReactNode } from "react";
import { uploadPicture } from "../../client/importing/small-pictures";
import { addPage } from "../../client/pages/pages";
import { pictureMarkup } from "../../table/pages/markup";
import { FileButton } from "../kit/files";
import { Busy, Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { useTask } from "../kit/use-task";
import { useClient } from "../use-client";

/** The short way to a handout. Its title isn't the file's name, which may give too much away. */
export function PictureDialog(): ReactNode {
  const client = useClient();
  const task = useTask();
  const show = async ([file]: File[]): Promise<void> => {
    const sent = await uploadPicture(client.link, file, "handout");
    if (!sent.ok) throw new Error(sent.message);
    client.closeDialog();
    const title = `Picture, ${new Date().toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`;
    const page = await addPage(client, { title, folder: "Handouts", text: pictureMarkup(sent.id) });
    if (page) await client.run({ type: "show-page", page, to: "all" });
  };
  const choose = (
    <FileButton
      accept="image/*"
      icon={ImageUp}
      variant="primary"
      isDisabled={task.busy}
      onFiles={(files) => task.run(() => show(files))}
    >
      Choose a picture
    </FileButton>
  );
  return (
    <Dialog title="Show a picture" size="narrow" footer={choose}>
      {task.error && <Notice tone="bad">{task.error}</Notice>}
      {task.busy && <Busy>Sending the picture…</Busy>}
      <p className="muted">
        It opens at once for every player and on the display, and stays in the journal. To prepare a handout, or show it
        to one player, make a page there.
      </p>
    </Dialog>
  );
}
