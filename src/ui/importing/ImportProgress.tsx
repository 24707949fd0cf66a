import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { ApiError, answerTo } from "../../client/connection/http";
import type { MapImport } from "../../client/importing/map-import";
import { Button } from "../kit/Button";
import { TopBar } from "../kit/overlays/slots";
import { useClient, useTable } from "../use-client";

const POLL_MS = 400;
const RETRY_MS = 5_000;

function Progress({ text, done, children }: { text: string; done?: number; children?: ReactNode }): ReactNode {
  return (
    <TopBar label={text} className="import-progress">
      <span className="truncate" role="status">
        {text}
      </span>
      <progress aria-label={text} value={done} />
      {children}
    </TopBar>
  );
}

/** A bar, not a dialog, so that play goes on. */
export function ImportProgress({ imports }: { imports: MapImport }): ReactNode {
  const busy = useStore(imports.state, (state) => state.busy);
  if (!busy) return null;
  const sending = busy.sent < 1;
  return (
    <Progress text={`${sending ? "Sending" : "Reading"} ${busy.file}`} done={sending ? busy.sent : undefined}>
      <Button variant="quiet" onPress={() => imports.cancel()}>
        Cancel
      </Button>
    </Progress>
  );
}

/** Shows while the server cuts the picture of the scene on the board into tiles. */
export function TilingProgress(): ReactNode {
  const client = useClient();
  const picture = useTable(({ scene }) => scene?.picture?.id);
  const [done, setDone] = useState(1);

  useEffect(() => {
    if (!picture) return;
    const stopper = new AbortController();
    const { signal } = stopper;
    let timer: ReturnType<typeof setTimeout>;
    const poll = async (): Promise<void> => {
      try {
        const { done } = await answerTo<{ done: number }>(
          client.link.request(`/pictures/${picture}/progress`, { signal }),
        );
        setDone(done);
        if (done < 1) timer = setTimeout(poll, POLL_MS);
      } catch (error) {
        if (signal.aborted) return;
        const status = error instanceof ApiError ? error.status : 0;
        setDone(1);
        if (status === 404) client.toast("This scene's picture is missing from the server's data folder.", "bad");
        else timer = setTimeout(poll, RETRY_MS);
        if (status === 422 || status === 507) client.toast((error as ApiError).message, "bad");
      }
    };
    void poll();
    return () => {
      stopper.abort();
      clearTimeout(timer);
      setDone(1);
    };
  }, [client, picture]);

  return done < 1 && <Progress text="Preparing the picture" done={done} />;
}
