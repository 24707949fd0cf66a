import { useEffect } from "react";
import { useClient } from "../use-client";

const SETTLED_MS = 3_000;

function fetchDialogs(forGm: boolean): void {
  void Promise.allSettled([
    import("../kit/popups"),
    import("../kit/Dialog"),
    import("../admin/AdminDialog"),
    import("../game/SheetDialog"),
    import("../game/DiceTray"),
    import("../together/PictureDialog"),
    import("../together/TextDialog"),
    import("./KeysSheet"),
    import("./Palette"),
  ]);
  if (!forGm) return;
  void Promise.allSettled([
    import("../cast/AddTokenDialog"),
    import("../cast/EditTokenDialog"),
    import("../game/CallCheckDialog"),
    import("../turns/OrderDialog"),
  ]);
}

/**
 * Fetches menus and dialogs once the table has settled, so that they open while the connection is down. It waits for
 * a live link, because a browser never asks again for a script that it failed to get.
 */
export function useDialogsReady(): void {
  const client = useClient();
  useEffect(() => {
    const timer = setInterval(() => {
      if (client.link.state.getState().status !== "live" || !navigator.onLine) return;
      clearInterval(timer);
      fetchDialogs(client.isGm);
    }, SETTLED_MS);
    return () => clearInterval(timer);
  }, [client]);
}
