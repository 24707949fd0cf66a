import { fetchPicture, uploadPicture } from "../../client/importing/small-pictures";
import type { TableClient } from "../../client/table-client";
import { placePicture } from "../../client/workshop/props/pictures";
import type { Point } from "../../map/units";

/** Uploads a picture and puts it down as a prop, mid-screen unless a place is given. */
export async function addPictureProp(client: TableClient, file: File, at?: Point): Promise<void> {
  const scene = client.scene?.id;
  const place: Point = at ?? client.camera?.current().centre ?? [0, 0];
  const sent = await uploadPicture(client.link, file, "handout");
  if (!sent.ok) return client.toast(`${file.name}: ${sent.message}`, "bad");
  const stored = await fetchPicture(client.link, sent.id);
  if (!stored) return client.toast("The connection was lost. Try again.", "bad");
  const bitmap = await createImageBitmap(stored);
  client.showScene(scene);
  placePicture(client, sent.id, [bitmap.width, bitmap.height], place);
  bitmap.close();
}
