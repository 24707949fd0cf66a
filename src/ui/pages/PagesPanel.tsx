import { BookOpen, FileText, FileUp, Image, MapPin, Pin, Plus, Presentation, Users } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { addPage, excerptOf, findPages, type ListedPage, openPage } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { SELECT_TOOL } from "../../client/ui-state";
import { SCENE_LIMITS } from "../../map/limits";
import { sumBy } from "../../numbers";
import { picturesIn } from "../../table/pages/markup";
import { isShared, textOf } from "../../table/pages/page";
import { IconButton } from "../kit/Button";
import { FileButton } from "../kit/files";
import { TextField } from "../kit/forms/fields";
import { Empty } from "../kit/Notice";
import { useMore } from "../kit/use-more";
import { useClient, useLinkState, useTable, useUi } from "../use-client";
import { ownerOf } from "./wording";

const MOST_FOUND = 50;
const ROWS_AT_ONCE = 1_000;
const THIS_MAP = "On this map";

interface Group {
  readonly name: string;
  /** Other maps' notes come last, and start folded. */
  readonly far: boolean;
  readonly pages: ListedPage[];
}

/** By folder. Without one, a page goes under its map or whoever shared it. */
function grouped(client: TableClient, pages: readonly ListedPage[]): Group[] {
  const pins = new Map(Array.from(client.records.all("notes").values(), ({ page, scene }) => [page, scene]));
  const here = new Set(Array.from(client.onBoard("notes").values(), ({ page }) => page));
  const groups = new Map<string, Group>();
  for (const page of pages) {
    const own = page.owner === (client.isGm ? undefined : client.you?.id);
    const filed = own ? page.managed?.folder : `From ${ownerOf(client, page)}`;
    const map = here.has(page.id) ? undefined : client.records.get("scenes", pins.get(page.id) ?? "")?.name;
    const names = here.has(page.id) ? [THIS_MAP, filed ?? []].flat() : [filed ?? map ?? ""];
    for (const name of names) {
      const far = filed === undefined && map !== undefined;
      const group = groups.get(`${far}/${name}`) ?? { name, far, pages: [] };
      groups.set(`${far}/${name}`, group);
      group.pages.push(page);
    }
  }
  const rank = ({ name, far }: Group): number => (far ? 3 : name === "" ? 0 : name === THIS_MAP ? 1 : 2);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
}

function firstOf(groups: readonly Group[], most: number): Group[] {
  let room = most;
  return groups.flatMap((group) => {
    const pages = group.pages.slice(0, room);
    room -= pages.length;
    return pages.length > 0 ? { ...group, pages } : [];
  });
}

/** Notes kept elsewhere until now. */
async function importFiles(client: TableClient, files: readonly File[]): Promise<void> {
  for (const file of files) {
    const title = file.name.replace(/\.\w+$/, "").slice(0, SCENE_LIMITS.nameLength);
    // No character takes more than four bytes, so a longer file is still refused for its length.
    const whole = await file.slice(0, 4 * SCENE_LIMITS.noteLength + 4).text();
    const text = whole.replace(/\r\n?/g, "\n").replace(`# ${title}\n\n`, (head, at) => (at === 0 ? "" : head));
    if (/[\0\uFFFD]/.test(text.slice(0, -1))) client.toast(`${file.name} isn't text saved as UTF-8.`, "bad");
    else await addPage(client, { title, text });
  }
}

function Row({ page, query }: { page: ListedPage; query?: string }): ReactNode {
  const client = useClient();
  const open = useUi((state) => state.page?.id === page.id);
  const excerpt = excerptOf(client, page, query);
  const pictured = picturesIn(textOf(client.records, page.id)).length > 0;
  const Icon = pictured ? Image : page.managed?.mapNote ? MapPin : FileText;
  return (
    <li>
      <button type="button" className="page-row row" aria-current={open} onClick={() => openPage(client, page.id)}>
        <Icon size={16} />
        <span className="grow">
          <span className="truncate">{page.name}</span>
          {excerpt && <span className="muted small truncate">{excerpt}</span>}
        </span>
        {(page.managed?.shown || page.shownAt) && <Presentation size={15} role="img" aria-label="Being shown" />}
        {page.managed && isShared(page.managed) && <Users size={15} role="img" aria-label="Shared" />}
      </button>
    </li>
  );
}

function Rows({ pages, query }: { pages: readonly ListedPage[]; query?: string }): ReactNode {
  return (
    <ul className="plain-list">
      {pages.map((page) => (
        <Row key={page.id} page={page} query={query} />
      ))}
    </ul>
  );
}

function Folder({ name, far, pages }: Group): ReactNode {
  const [open, setOpen] = useState(!far);
  if (!name) return <Rows pages={pages} />;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="eyebrow truncate">{name}</summary>
      {open && <Rows pages={pages} />}
    </details>
  );
}

export function PagesPanel(): ReactNode {
  const client = useClient();
  const [typed, setTyped] = useState("");
  const query = useDeferredValue(typed.trim());
  const pinning = useUi((state) => state.tool === "notes");
  const own = useLinkState((state) => state.viewingAs === undefined);
  const found = useTable((client) => client.records.all("pageTexts") && findPages(client, query));
  const groups = useTable((client) => (query ? [] : grouped(client, found)));
  const [shown, more] = useMore(
    sumBy(groups, ({ pages }) => pages.length),
    ROWS_AT_ONCE,
  );
  return (
    <div className="pages-panel stack">
      <div className="row">
        <TextField
          type="search"
          className="grow"
          label="Search the journal"
          hideLabel
          placeholder="Search"
          value={typed}
          onChange={setTyped}
        />
        {client.isGm && (
          <IconButton
            icon={Pin}
            label="Pin or move notes"
            active={pinning}
            onPress={() => client.pickTool(pinning ? SELECT_TOOL : "notes")}
          />
        )}
        <FileButton
          accept=".md,.markdown,.txt"
          multiple
          variant="quiet"
          icon={FileUp}
          label="Import Markdown files"
          isDisabled={!own}
          onFiles={(files) => importFiles(client, files)}
        />
        <IconButton variant="plain" icon={Plus} label="New page" isDisabled={!own} onPress={() => addPage(client)} />
      </div>
      <nav aria-label="Pages">
        {query && <Rows pages={found.slice(0, MOST_FOUND)} query={query} />}
        {firstOf(groups, shown).map((group) => (
          <Folder key={`${group.far}/${group.name}`} {...group} />
        ))}
      </nav>
      {more}
      {query && found.length > MOST_FOUND && <p className="muted small">And {found.length - MOST_FOUND} more.</p>}
      {found.length === 0 && (
        <Empty icon={BookOpen}>
          {query
            ? "No page has those words."
            : client.isGm
              ? "Keep your places, people and handouts here. A page is yours alone until you share or show it."
              : "Handouts stay here, beside any pages that you write."}
        </Empty>
      )}
    </div>
  );
}
