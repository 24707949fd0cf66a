import { ArrowLeft, Check, Maximize2, Minimize2, Pencil, X } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { closePage, openPage } from "../../client/pages/pages";
import { SCENE_LIMITS } from "../../map/limits";
import { titleOf } from "../../table/pages/markup";
import { Button, IconButton } from "../kit/Button";
import { focusMap, PHONE } from "../kit/device";
import { Busy, Notice } from "../kit/Notice";
import { lazyDialog } from "../kit/overlays/lazy-dialog";
import { useClient, useLinkState, useRecord, useTable } from "../use-client";
import { PageFooter } from "./PageFooter";
import { Prose } from "./Prose";

const PageEditor = lazyDialog(async () => (await import("./PageEditor")).PageEditor);

/** What a writer's own copy says, which is ahead of the view. */
function useWrittenText(id: string, mayWrite: boolean): string | undefined {
  const { link } = useClient();
  const [opened, setOpened] = useState(false);
  useEffect(() => {
    link.openPage(mayWrite ? id : undefined);
    setOpened(true);
    return () => link.openPage(undefined);
  }, [link, id, mayWrite]);
  const shared = useLinkState((state) => (opened ? state.pageText : undefined));
  const follow = useCallback(
    (changed: () => void) => {
      shared?.observe(changed);
      return () => shared?.unobserve(changed);
    },
    [shared],
  );
  return useSyncExternalStore(follow, () => shared?.toString());
}

interface LabelProps {
  id: string;
  field: "title" | "folder";
  value: string;
  autoFocus?: boolean;
}

/** Saved when it is left, in whatever way. */
function LabelField({ id, field, value, autoFocus }: LabelProps): ReactNode {
  const client = useClient();
  const [typed, setTyped] = useState<string>();
  const unsaved = useRef<string>(undefined);
  const save = useCallback((): void => {
    const label = unsaved.current;
    unsaved.current = undefined;
    if (label === undefined) return;
    const done = (): void => setTyped((since) => (since === label ? undefined : since));
    void client.run({ type: "edit-page", page: id, [field]: label }).then(done);
  }, [client, id, field]);
  useEffect(() => save, [save]);
  const name = field === "title" ? "Title" : "Folder";
  return (
    <input
      className={`page-${field}`}
      aria-label={name}
      placeholder={name}
      list={field === "folder" ? "page-folders" : undefined}
      maxLength={SCENE_LIMITS.nameLength}
      autoComplete="off"
      // biome-ignore lint/a11y/noAutofocus: a new page begins with its title
      autoFocus={autoFocus}
      value={typed ?? value}
      onChange={({ target }) => {
        unsaved.current = target.value;
        setTyped(target.value);
      }}
      onBlur={save}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
        event.preventDefault();
        document.querySelector<HTMLElement>(".page-editor")?.focus();
      }}
    />
  );
}

function Folders(): ReactNode {
  const folders = useTable(({ records }) =>
    [...records.all("pages").values()].flatMap((page) => page.managed?.folder ?? []),
  );
  return (
    <datalist id="page-folders">
      {[...new Set(folders)].map((folder) => (
        <option key={folder} value={folder} />
      ))}
    </datalist>
  );
}

interface ContentProps {
  id: string;
  editing: boolean;
  before: ReactNode;
  after: ReactNode;
}

function PageContent({ id, editing, before, after }: ContentProps): ReactNode {
  const client = useClient();
  const page = useRecord("pages", id);
  const adding = useLinkState(({ pending }) =>
    [...pending.values()].filter((command) => command.type === "add-page").find((command) => command.page === id),
  );
  const { viewingAs, status, pageText } = useLinkState((state) => state);
  const mayWrite = viewingAs === undefined && (page ? page.mayWrite : adding !== undefined);
  const written = useWrittenText(id, mayWrite);
  const stored = useRecord("pageTexts", id)?.text;
  const name = useTable(({ records }) => titleOf(records, id));
  const gone = !page && !adding;
  useEffect(() => void (gone && closePage(client)), [client, gone]);

  const text = written ?? stored ?? "";
  const writing = editing && mayWrite;
  const title = page?.title ?? adding?.title ?? "";
  const labels = writing && (page?.managed || adding);
  return (
    <>
      <header className="page-head row">
        {before}
        {labels ? (
          <>
            <LabelField id={id} field="title" value={title} autoFocus={!title && !text && !adding?.pin} />
            <LabelField id={id} field="folder" value={page?.managed?.folder ?? adding?.folder ?? ""} />
            <Folders />
          </>
        ) : (
          <h2 className={`grow ${title ? "" : "muted truncate"}`}>{name}</h2>
        )}
        {mayWrite && (
          <Button
            variant={writing ? "primary" : "quiet"}
            icon={writing ? Check : Pencil}
            onPress={() => openPage(client, id, !writing)}
          >
            {writing ? "Done" : "Edit"}
          </Button>
        )}
        {after}
      </header>
      {writing && pageText && written !== undefined ? (
        <PageEditor page={id} text={pageText} />
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <div className="page-body stack" tabIndex={0}>
          {writing && status !== "offline" && <Busy>Opening…</Busy>}
          {writing && status === "offline" && <Notice>This page can be edited once you are connected again.</Notice>}
          {text.trim() ? <Prose page={id} text={text} /> : <p className="muted">Nothing is written here yet.</p>}
        </div>
      )}
      <PageFooter id={id} />
    </>
  );
}

/** Floats beside the panel and leaves the map in play, so that a GM can run a room from its page. */
export function PageWindow({ id, editing }: { id: string; editing: boolean }): ReactNode {
  const client = useClient();
  const frame = useRef<HTMLElement>(null);
  const [wide, setWide] = useState(false);
  const [trail, setTrail] = useState([id]);
  if (trail.at(-1) !== id) setTrail(trail.at(-2) === id ? trail.slice(0, -1) : [...trail, id]);
  const previous = useRecord("pages", trail.at(-2)) && trail.at(-2);
  // The control that had the focus has just gone
  useEffect(() => {
    if (!document.activeElement?.matches("input, textarea, .text-editor")) frame.current?.focus();
  }, [id, editing]);

  const close = (): void => {
    closePage(client);
    focusMap();
  };
  const press = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || event.defaultPrevented || !frame.current?.contains(event.target as Node)) return;
    if (editing) openPage(client, id);
    else close();
    frame.current?.focus();
  };
  return (
    <section
      ref={frame}
      aria-label="Page"
      data-covers-map={PHONE.matches || wide ? undefined : ""}
      tabIndex={-1}
      className={`page-window floating ${wide ? "wide" : ""} ${editing ? "editing" : ""}`}
      onKeyDown={press}
    >
      <PageContent
        key={id}
        id={id}
        editing={editing}
        before={
          previous &&
          !editing && <IconButton icon={ArrowLeft} label="Back" onPress={() => openPage(client, previous)} />
        }
        after={
          <>
            <IconButton
              className="wide-only"
              icon={wide ? Minimize2 : Maximize2}
              label={wide ? "Narrower" : "Wider"}
              onPress={() => setWide(!wide)}
            />
            <IconButton icon={X} label="Close the page" onPress={close} />
          </>
        }
      />
    </section>
  );
}
