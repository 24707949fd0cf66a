import { BookmarkPlus, Upload } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { addCopy } from "../../client/library/adding";
import { LibraryApi } from "../../client/library/library-api";
import type { BundleRequest, LibraryEntry } from "../../sync/library";
import type { Source } from "../../table/bundles/bundle";
import { Button } from "../kit/Button";
import { FileButton } from "../kit/files";
import { Busy, Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { useClose } from "../kit/overlays/slots";
import { useLoaded, useTask } from "../kit/use-task";
import { useClient } from "../use-client";
import { EntryList } from "./EntryList";
import { reachLibrary } from "./saving";

const WHEN_EMPTY = "Nothing yet. Save a scene or a token here from its menu, and use it at any of the host's tables.";

export function LibraryDialog({ list }: { list(): Promise<LibraryEntry[]> }): ReactNode {
  const client = useClient();
  const api = useMemo(() => new LibraryApi(client.link), [client]);
  const entries = useLoaded(list);
  const adding = useTask();
  const close = useClose();

  const add = (from: BundleRequest | File): void => adding.run(async () => (await addCopy(client, from)) && close());
  const save = (source: Source): void =>
    entries.renew(async () => {
      await (await reachLibrary(client)).save(source);
      return list();
    });
  const { scene, settings } = client;
  const footer = (
    <>
      {entries.value && scene && (
        <Button icon={BookmarkPlus} isPending={entries.busy} onPress={() => save({ from: "scenes", id: scene.id })}>
          Save this scene
        </Button>
      )}
      {entries.value && settings?.gameFile && (
        <Button icon={BookmarkPlus} isPending={entries.busy} onPress={() => save({ from: "game", id: settings.game })}>
          Save this game file
        </Button>
      )}
      <FileButton icon={Upload} isPending={adding.busy} onFiles={([file]) => add(file)}>
        Open an exported file
      </FileButton>
    </>
  );
  return (
    <Dialog title="The host's library" size="wide" footer={footer}>
      {entries.error && <Notice tone="bad">{entries.error}</Notice>}
      {entries.busy && !entries.value && <Busy>Opening the library…</Busy>}
      {entries.value && (
        <EntryList api={api} entries={entries.value} whenEmpty={WHEN_EMPTY}>
          {({ id, name, kind }) => {
            const verb = kind === "game" ? "Play" : "Add";
            return (
              <Button aria-label={`${verb} ${name}`} isPending={adding.busy} onPress={() => add({ entry: id })}>
                {verb}
              </Button>
            );
          }}
        </EntryList>
      )}
    </Dialog>
  );
}
