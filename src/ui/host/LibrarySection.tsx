import { ClipboardPaste, Download, Pencil, Trash2, Upload } from "lucide-react";
import { type DragEvent, type ReactNode, useCallback, useState } from "react";
import type { HostLibrary } from "../../client/library/library-api";
import { SCENE_LIMITS } from "../../map/limits";
import type { Addition, EntryChange, LibraryEntry } from "../../sync/library";
import { listOf } from "../../words";
import { Button } from "../kit/Button";
import { FileButton, saveFile } from "../kit/files";
import { TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { Confirm, SubmitDialog } from "../kit/overlays/Dialog";
import { type MenuEntry, MoreMenu } from "../kit/overlays/Menu";
import { useDialog } from "../kit/overlays/slots";
import { messageOf, useLoaded, useTask } from "../kit/use-task";
import { EntryList } from "../library/EntryList";

const WHEN_EMPTY =
  "Monsters, characters, props, scenes and game files for all of your tables. Save them from a table, or add files here.";

function EntryDialog({ entry, save }: { entry: LibraryEntry; save(change: EntryChange): unknown }): ReactNode {
  const [name, setName] = useState(entry.name);
  const [tags, setTags] = useState(entry.tags.join(", "));
  return (
    <SubmitDialog isForm title={entry.name} verb="Save" submit={() => save({ name, tags: tags.split(",") })}>
      <TextField label="Name" maxLength={SCENE_LIMITS.nameLength} value={name} onChange={setName} />
      <TextField
        label="Tags"
        hint="With commas between them: undead, act 2"
        autoFocus
        value={tags}
        onChange={setTags}
      />
    </SubmitDialog>
  );
}

function PasteDialog({ add }: { add(text: Blob): unknown }): ReactNode {
  const [text, setText] = useState("");
  return (
    <SubmitDialog isForm title="Paste into the library" verb="Add" submit={() => add(new Blob([text]))}>
      <TextField label="Stat blocks, or a game file" rows={12} autoFocus value={text} onChange={setText} />
    </SubmitDialog>
  );
}

export function LibrarySection({ library }: { library: HostLibrary }): ReactNode {
  const list = useCallback(() => library.list(), [library]);
  const entries = useLoaded(list);
  const task = useTask();
  const [added, setAdded] = useState<readonly Addition[]>([]);
  const [dialog, open] = useDialog();
  const paste = async (text: Blob): Promise<void> => {
    setAdded([await library.add(text)]);
    entries.renew(list);
  };

  /** A file that can't be read doesn't stop the rest. */
  const addFiles = (files: readonly File[]): void =>
    task.run(async () => {
      const [taken, faults]: [Addition[], string[]] = [[], []];
      for (const file of files) {
        await library.add(file).then(
          (more) => taken.push(more),
          (error) => faults.push(`${file.name}: ${messageOf(error)}`),
        );
      }
      setAdded(taken);
      entries.renew(list);
      if (faults.length > 0) throw new Error(faults.join(" "));
    });
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    // Anywhere else on the page, a file starts a new table.
    event.stopPropagation();
    addFiles([...event.dataTransfer.files]);
  };
  const download = ({ id, name, kind }: LibraryEntry): void =>
    task.run(async () => saveFile(`${name}.${kind === "game" ? "yaml" : "sightline"}`, await library.file(id)));
  const remove = ({ id }: LibraryEntry): void =>
    task.run(async () => {
      await library.remove(id);
      setAdded([]);
      entries.renew(list);
    });

  const menuFor = (entry: LibraryEntry): MenuEntry[] => {
    const save = (change: EntryChange): unknown => library.change(entry.id, change).then(() => entries.renew(list));
    const removal = (
      <Confirm title={`Delete ${entry.name}?`} verb="Delete" submit={() => remove(entry)}>
        It goes from the library for good. The copies at your tables stay.
      </Confirm>
    );
    return [
      { label: "Name and tags", icon: Pencil, run: () => open(<EntryDialog entry={entry} save={save} />) },
      { label: "Export", icon: Download, run: () => download(entry) },
      { label: "Delete", icon: Trash2, danger: true, run: () => open(removal) },
    ];
  };

  return (
    <section className="stack" aria-label="Your library" onDrop={drop}>
      <div className="row wrap">
        <h2 className="grow">Your library</h2>
        <Button icon={ClipboardPaste} onPress={() => open(<PasteDialog add={paste} />)}>
          Paste
        </Button>
        <FileButton icon={Upload} multiple isPending={task.busy} onFiles={addFiles}>
          Add files
        </FileButton>
      </div>
      {task.busy && <Busy>Working…</Busy>}
      {(task.error ?? entries.error) && <Notice tone="bad">{task.error ?? entries.error}</Notice>}
      {added.length > 0 && (
        <Notice>
          In the library: {listOf(added.flatMap(({ entries }) => entries.map(({ name }) => name)))}.{" "}
          {added.flatMap(({ remarks }) => remarks).join(" ")}
        </Notice>
      )}
      {entries.value && (
        <div className={entries.value.length > 0 ? "host-library stack floating" : undefined}>
          <EntryList api={library} entries={entries.value} whenEmpty={WHEN_EMPTY}>
            {(entry) => <MoreMenu label={`More for ${entry.name}`} items={() => menuFor(entry)} />}
          </EntryList>
        </div>
      )}
      {dialog}
    </section>
  );
}
