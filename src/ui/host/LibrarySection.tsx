import { ClipboardPaste, Download, Ellipsis, Pencil, Trash2, Upload } from "lucide-react";
import { type DragEvent, type ReactNode, type SyntheticEvent, useCallback, useId, useState } from "react";
import type { HostLibrary } from "../../client/library/library-api";
import { SCENE_LIMITS } from "../../map/limits";
import type { Addition, LibraryEntry } from "../../sync/library";
import { listOf } from "../../words";
import { Button, IconButton } from "../kit/Button";
import { FileButton, saveFile } from "../kit/files";
import { TextArea, TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { Menu } from "../kit/overlays/Menu";
import { messageOf, useLoaded, useTask } from "../kit/use-task";
import { EntryList } from "../library/EntryList";

const WHEN_EMPTY =
  "Monsters, characters, props, scenes and game files for all of your tables. Save them from a table, or add files here.";

interface FormProps {
  title: string;
  verb: string;
  submit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Stays open, with what was typed, if the server refuses it. */
function FormDialog({ title, verb, submit, onClose, children }: FormProps): ReactNode {
  const task = useTask();
  const form = useId();
  const send = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!task.busy) task.run(() => submit().then(onClose));
  };
  const footer = (
    <Button type="submit" form={form} variant="primary" isPending={task.busy}>
      {verb}
    </Button>
  );
  return (
    <Dialog title={title} footer={footer} onClose={onClose}>
      <form id={form} className="stack" onSubmit={send}>
        {children}
        {task.error && <Notice tone="bad">{task.error}</Notice>}
      </form>
    </Dialog>
  );
}

function EntryDialog({
  library,
  entry,
  onClose,
}: {
  library: HostLibrary;
  entry: LibraryEntry;
  onClose(): void;
}): ReactNode {
  const [name, setName] = useState(entry.name);
  const [tags, setTags] = useState(entry.tags.join(", "));
  const submit = (): Promise<unknown> => library.change(entry.id, { name, tags: tags.split(",") });
  return (
    <FormDialog title={entry.name} verb="Save" submit={submit} onClose={onClose}>
      <TextField label="Name" maxLength={SCENE_LIMITS.nameLength} value={name} onChange={setName} />
      <TextField
        label="Tags"
        hint="With commas between them: undead, act 2"
        autoFocus
        value={tags}
        onChange={setTags}
      />
    </FormDialog>
  );
}

function PasteDialog({ add, onClose }: { add(text: Blob): Promise<unknown>; onClose(): void }): ReactNode {
  const [text, setText] = useState("");
  return (
    <FormDialog title="Paste into the library" verb="Add" submit={() => add(new Blob([text]))} onClose={onClose}>
      <TextArea label="Stat blocks, or a game file" rows={12} autoFocus value={text} onChange={setText} />
    </FormDialog>
  );
}

export function LibrarySection({ library }: { library: HostLibrary }): ReactNode {
  const list = useCallback(() => library.list(), [library]);
  const entries = useLoaded(list);
  const task = useTask();
  const [added, setAdded] = useState<readonly Addition[]>([]);
  const [dialog, setDialog] = useState<{ name: "paste" } | { name: "edit" | "delete"; entry: LibraryEntry }>();
  const close = (): void => {
    setDialog(undefined);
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

  return (
    <section className="stack" aria-label="Your library" onDrop={drop}>
      <div className="row wrap">
        <h2 className="grow">Your library</h2>
        <Button icon={ClipboardPaste} onPress={() => setDialog({ name: "paste" })}>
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
            {(entry) => (
              <Menu
                placement="bottom end"
                trigger={<IconButton icon={Ellipsis} label={`More for ${entry.name}`} />}
                items={[
                  { label: "Name and tags", icon: Pencil, run: () => setDialog({ name: "edit", entry }) },
                  { label: "Export", icon: Download, run: () => download(entry) },
                  { label: "Delete", icon: Trash2, danger: true, run: () => setDialog({ name: "delete", entry }) },
                ]}
              />
            )}
          </EntryList>
        </div>
      )}
      {dialog?.name === "paste" && (
        <PasteDialog add={(text) => library.add(text).then((more) => setAdded([more]))} onClose={close} />
      )}
      {dialog?.name === "edit" && <EntryDialog library={library} entry={dialog.entry} onClose={close} />}
      {dialog?.name === "delete" && (
        <Confirm
          title={`Delete ${dialog.entry.name}?`}
          verb="Delete"
          onClose={() => setDialog(undefined)}
          onConfirm={() => remove(dialog.entry)}
        >
          It goes from the library for good. The copies at your tables stay.
        </Confirm>
      )}
    </section>
  );
}
