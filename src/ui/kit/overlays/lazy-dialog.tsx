import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { useClient } from "../../use-client";

const loaders = new Set<() => Promise<unknown>>();

/** A browser never asks again for a script that it failed to get, so none is asked for until this has passed. */
async function reachServer(): Promise<void> {
  const { ok } = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
  if (!ok) throw new Error("The server has no such script");
}

/** A dialog, or a part of one, whose script is fetched when it first opens, or by `fetchDialogs`. */
export function lazyDialog<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  const loader = async (): Promise<void> => {
    Loaded = await load();
  };
  loaders.add(loader);

  return function LazyDialog(props: Props): ReactNode {
    const client = useClient();
    const [settled, setSettled] = useState(false);
    const missing = !Loaded;
    useEffect(() => {
      if (!missing) return;
      let wanted = true;
      const giveUp = (): void => {
        if (!wanted) return;
        client.closeDialog();
        client.toast("That couldn't be opened. Try again once you are connected, or reload the page.", "bad");
      };
      reachServer()
        .then(loader)
        .catch(giveUp)
        .then(() => setSettled(true));
      return () => {
        wanted = false;
      };
    }, [client, missing]);
    return Loaded ? <Loaded {...props} /> : !settled && <span hidden data-dialog-opening />;
  };
}

/** Fetches every dialog of this seat's features, so that they open while the connection is down. */
export async function fetchDialogs(): Promise<void> {
  await reachServer();
  // One at a time: a dialog's script may add its own parts to the set.
  for (const loader of loaders) await loader();
}
