import { type ReactNode, useEffect, useState } from "react";
import { fetchPicture } from "../../client/importing/small-pictures";
import { Busy, Notice } from "../kit/Notice";
import { useClient, useLinkState } from "../use-client";

/** Give it a `key` of the picture's id. */
export function Handout({ picture }: { picture: string }): ReactNode {
  const { link } = useClient();
  const live = useLinkState((state) => state.status === "live");
  const [blob, setBlob] = useState<Blob | "missing">();
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    if (live) void fetchPicture(link, picture).then((found) => setBlob(found ?? "missing"));
  }, [link, picture, live]);
  useEffect(() => {
    if (!(blob instanceof Blob)) return;
    const made = URL.createObjectURL(blob);
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);

  if (address) return <img className="handout" src={address} alt="What the GM is showing" />;
  if (blob === "missing")
    return <Notice tone="bad">The picture couldn't be loaded. Ask the GM to show it again.</Notice>;
  return <Busy>Loading the picture…</Busy>;
}
