import { isRefusal, type Refusal } from "../../refusal";
import type { BundleRequest } from "../../sync/library";
import type { Bundle } from "../../table/bundles/bundle";
import type { Reply } from "../../table/decision";
import type { Profile } from "../../table/records/play";
import { anchorAt } from "../../tokens/footprint";
import { post, refusing, type Sending, upload } from "../importing/upload";
import type { TableClient } from "../table-client";
import { usualSpace } from "../tokens/adding";
import { SELECT_TOOL } from "../ui-state";

/** Has the server store a bundle's pictures at this table, and gives the bundle. */
export function fetchBundle(
  { link }: TableClient,
  from: BundleRequest | File,
  sending?: Sending,
): Promise<Bundle | Refusal> {
  return refusing(async () =>
    post<Bundle>(link, "/bundles", from instanceof File ? { upload: await upload(link, from, sending) } : from),
  );
}

/** The layout travels apart from the reply, so the scene may be a moment behind it. */
export function showNewScene(client: TableClient, scene: string): void {
  if (client.records.get("scenes", scene)) {
    client.showScene(scene);
    return;
  }
  const stop = client.records.subscribe(() => {
    if (!client.records.get("scenes", scene)) return;
    stop();
    client.showScene(scene);
  });
}

/** Adds a copy as one undo step, and shows it. A token or a prop goes where a new token would. */
export async function addBundle(client: TableClient, bundle: Bundle): Promise<Reply> {
  const { scene, ground } = client;
  const isToken = bundle.kind === "monster" || bundle.kind === "character";
  const middle = ground && anchorAt(ground.grid, 1, client.viewCentre);
  const usual = isToken ? usualSpace(client, bundle.records[0][2] as Profile) : undefined;
  // With no place for the party, a hero waits off the map for the GM to choose one.
  const at = bundle.kind === "character" ? usual : (usual ?? middle);
  const reply = await client.run({ type: "add-bundle", bundle, scene: scene?.id, at });
  const [id] = (reply.ok && reply.ids) || [];
  if (id && bundle.kind === "scene") showNewScene(client, id);
  if (id && isToken && client.records.get("tokens", id)) {
    client.pickTool(SELECT_TOOL);
    client.select([id]);
  }
  return reply;
}

/** Both steps. A refusal of either is shown. Returns whether the copy was added. */
export async function addCopy(client: TableClient, from: BundleRequest | File): Promise<boolean> {
  const bundle = await fetchBundle(client, from);
  if (!isRefusal(bundle)) return (await addBundle(client, bundle)).ok;
  client.toast(bundle.message, "bad");
  return false;
}
