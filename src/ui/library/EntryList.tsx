import { useOptional } from "../kit/use-task";
import "./library.css";
import { BookOpen, Box, Library, type LucideIcon, Map as MapIcon, SearchX, Skull, User } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { LibraryApi } from "../../client/library/library-api";
import { describeEntry, KIND_NAMES, searchEntries } from "../../client/library/search";
import type { LibraryEntry } from "../../sync/library";
import { BUNDLE_KINDS, type BundleKind } from "../../table/bundles/bundle";
import { MONSTERS } from "../../table/records/profiles";
import { PARTY } from "../../tokens/piece";
import { useBlobUrl } from "../kit/files";
import { Select, TextField } from "../kit/forms/fields";
import { Empty } from "../kit/Notice";
import { TokenFace } from "../kit/TokenFace";
import { useMore } from "../kit/use-more";

const SHOWN_AT_ONCE = 40;

const KIND_ICONS: Readonly<Record<BundleKind, LucideIcon>> = {
  monster: Skull,
  character: User,
  prop: Box,
  scene: MapIcon,
  game: BookOpen,
};

function EntryPicture({ api, entry }: { api: LibraryApi; entry: LibraryEntry }): ReactNode {
  const { id, name, kind, icon, pictured } = entry;
  const address = useBlobUrl(
    useOptional(useCallback(() => (pictured ? api.picture(id) : undefined), [api, id, pictured])),
  );
  const Icon = KIND_ICONS[kind];
  const isToken = kind === "monster" || kind === "character";
  const plain = isToken ? (
    <TokenFace token={{ name, look: { icon }, side: kind === "monster" ? MONSTERS : PARTY }} size={44} />
  ) : (
    <Icon size={24} />
  );
  return <span className={`library-thumbnail ${kind}`}>{address ? <img alt="" src={address} /> : plain}</span>;
}

interface EntryListProps {
  api: LibraryApi;
  entries: readonly LibraryEntry[];
  /** What to do to fill an empty library. */
  whenEmpty: string;
  /** An entry's buttons. */
  children(entry: LibraryEntry): ReactNode;
}

/** The host's library, with its search, on the host's page and at a table. */
export function EntryList({ api, entries, whenEmpty, children }: EntryListProps): ReactNode {
  const [query, setQuery] = useState("");
  const [kind, setKind] = useState("");
  const [chosenTag, setTag] = useState("");
  const tags = [...new Set(entries.flatMap((entry) => entry.tags))].sort();
  const tag = tags.includes(chosenTag) ? chosenTag : "";
  const found = searchEntries(entries, query).filter(
    (entry) => (!kind || entry.kind === kind) && (!tag || entry.tags.includes(tag)),
  );
  const [most, more] = useMore(found.length, SHOWN_AT_ONCE);
  if (entries.length === 0) return <Empty icon={Library}>{whenEmpty}</Empty>;

  const kinds = [
    { value: "", label: "All kinds" },
    ...BUNDLE_KINDS.map((value) => ({ value, label: `${KIND_NAMES[value]}s` })),
  ];
  const tagOptions = [{ value: "", label: "All tags" }, ...tags.map((value) => ({ value, label: value }))];
  return (
    <>
      <div className="library-search">
        <TextField
          type="search"
          label="Search the host's library"
          hideLabel
          placeholder="Search"
          value={query}
          onChange={setQuery}
        />
        <Select label="Kind" hideLabel options={kinds} value={kind} onChange={setKind} />
        {tags.length > 0 && <Select label="Tag" hideLabel options={tagOptions} value={tag} onChange={setTag} />}
      </div>
      {found.length === 0 && <Empty icon={SearchX}>Nothing in the library matches.</Empty>}
      <ul className="plain-list library-entries" aria-label="Library">
        {found.slice(0, most).map((entry) => (
          <li key={entry.id} className="row">
            <EntryPicture api={api} entry={entry} />
            <div className="grow">
              <p className="truncate library-name">{entry.name}</p>
              <p className="row wrap muted small">
                {describeEntry(entry)}
                {entry.tags.map((name) => (
                  <span key={name} className="tag">
                    {name}
                  </span>
                ))}
              </p>
            </div>
            {children(entry)}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
