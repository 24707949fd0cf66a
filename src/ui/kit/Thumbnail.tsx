import { type ReactNode, useEffect, useRef, useState } from "react";
import { useBlobUrl } from "./files";

/** Long enough for a scroll to pass by, or a brush to finish its stroke. */
const SETTLE_MS = { first: 100, later: 1500 };

/** A picture that needs a key to fetch. It is fetched while in view, and again whenever `load` or `version` changes. */
export function Thumbnail({ load, version }: { load(): Promise<Blob>; version?: string }): ReactNode {
  const frame = useRef<HTMLSpanElement>(null);
  const fetched = useRef(false);
  const [blob, setBlob] = useState<Blob>();
  const address = useBlobUrl(blob);
  useEffect(() => {
    let [timer, wanted] = [0, true];
    const fetchIt = async (): Promise<void> => {
      watcher.disconnect();
      fetched.current = true;
      // Without it, the row still says what it is.
      const picture = await load().catch(() => undefined);
      if (picture && wanted) setBlob(picture);
    };
    const watcher = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (entries.at(-1)?.isIntersecting)
        timer = window.setTimeout(fetchIt, SETTLE_MS[fetched.current ? "later" : "first"]);
    });
    if (frame.current) watcher.observe(frame.current);
    return () => {
      wanted = false;
      clearTimeout(timer);
      watcher.disconnect();
    };
  }, [load, version]);
  return (
    <span ref={frame} className="thumbnail">
      {address && <img alt="" src={address} />}
    </span>
  );
}
