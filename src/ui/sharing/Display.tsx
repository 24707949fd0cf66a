import "./sharing.css";
import { Fullscreen, Ruler } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { preferences } from "../../board/preferences";
import { shownPage } from "../../client/pages/pages";
import { followSteering, pixelsToAnInch } from "../../client/presence/display";
import { Button } from "../kit/Button";
import { useWindowEvent } from "../kit/device";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { useDialog } from "../kit/overlays/slots";
import { useClient, useTable } from "../use-client";
import { Calibration } from "./Calibration";

const DisplayHandout = lazyDialog(async () => (await import("../pages/Prose")).DisplayHandout);

const AWAKE_MS = 6_000;

function onResize(changed: () => void): () => void {
  addEventListener("resize", changed);
  return () => removeEventListener("resize", changed);
}

/** Whether the page has just opened, or someone has just moved a pointer or pressed a key. */
function useAttended(): boolean {
  const [attended, setAttended] = useState(true);
  const timer = useRef<number>(undefined);
  const wake = useCallback((): void => {
    setAttended(true);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setAttended(false), AWAKE_MS);
  }, []);
  useEffect(wake, [wake]);
  useWindowEvent("pointermove", wake);
  useWindowEvent("keydown", wake);
  return attended;
}

/** What a TV adds to the board. Its two set-up buttons show only while someone is at the TV's own pointer or keys. */
export function Display(): ReactNode {
  const client = useClient();
  const showing = useTable(shownPage)?.id;
  const diagonal = useStore(preferences, (state) => state.diagonal);
  const inchesAcross = useSyncExternalStore(onResize, () => diagonal && innerWidth / pixelsToAnInch(screen, diagonal));
  const attended = useAttended();
  const [dialog, open] = useDialog();
  useEffect(() => followSteering(client, inchesAcross), [client, inchesAcross]);

  const toggleFullScreen = (): Promise<void> =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <>
      {showing && <DisplayHandout key={showing} page={showing} />}
      <section aria-label="Set up this screen" className={`display-setup floating row ${attended ? "" : "asleep"}`}>
        <Button variant="quiet" icon={Ruler} onPress={() => open(<Calibration />)}>
          One-inch grid
        </Button>
        {document.fullscreenEnabled && (
          <Button variant="quiet" icon={Fullscreen} onPress={toggleFullScreen}>
            Full screen
          </Button>
        )}
      </section>
      {dialog}
    </>
  );
}
