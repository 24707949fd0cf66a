import { ClipboardPaste, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { STAT_BLOCKS_DIALOG } from "../../client/tokens/stat-blocks";
import { gameOf } from "../../table/game";
import type { Profile } from "../../table/records/play";
import { readyMadeProfile } from "../../table/records/profiles";
import { hasWords, wordsOf } from "../../words";
import { Button, IconButton } from "../kit/Button";
import { TextField } from "../kit/forms/fields";
import { TokenFace } from "../kit/TokenFace";
import { useClient, useTable } from "../use-client";

/** On one shelf. The rest are found by searching. */
const MOST_SHOWN = 40;

interface Entry {
  readonly id: string;
  readonly profile: Profile;
  readonly saved?: boolean;
}

/** The table's library and the game's ready-made characters, to start a token from. */
export function TokenShelves({ onPick }: { onPick(profile: Profile): void }): ReactNode {
  const client = useClient();
  const library = useTable(({ records }) => records.all("library"));
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState<string>();
  const settings = useTable(({ settings }) => settings);
  if (!settings) return null;

  const game = gameOf(client.records);
  const readyMade = game.readyMade.map((made) => ({
    id: made.id,
    profile: readyMadeProfile(game, settings.gameOptions, made),
  }));
  const saved = Array.from(library, ([id, profile]) => ({ id, profile, saved: true }));
  const shelves: readonly (readonly [string, readonly Entry[]])[] = [
    ["This table's library", saved.sort((a, b) => a.profile.name.localeCompare(b.profile.name))],
    ["Monsters", readyMade.filter(({ profile }) => !profile.hero)],
    ["Heroes", readyMade.filter(({ profile }) => profile.hero)],
  ];
  const words = wordsOf(query);
  const matches = ({ profile }: Entry): boolean => hasWords(profile.name, words);
  const pick = ({ id, profile }: Entry): void => {
    setPicked(id);
    onPick(profile);
  };

  return (
    <div className="stack">
      <Button icon={ClipboardPaste} onPress={() => client.openDialog(STAT_BLOCKS_DIALOG)}>
        Paste stat blocks
      </Button>
      <TextField
        type="search"
        label="Start from"
        placeholder="Search the library"
        value={query}
        onChange={setQuery}
        // On a phone, what is found would lie below the fold.
        onFocus={({ currentTarget }) => currentTarget.scrollIntoView({ block: "start" })}
      />
      <div className="stack shelves">
        {shelves
          .map(([title, entries]) => [title, entries.filter(matches)] as const)
          .filter(([, entries]) => entries.length > 0)
          .map(([title, entries]) => (
            <section key={title}>
              <h3 className="eyebrow">{title}</h3>
              <ul className="plain-list shelf">
                {entries.slice(0, MOST_SHOWN).map((entry) => (
                  <li key={entry.id} className="row">
                    <Button
                      variant="quiet"
                      className="grow list-entry"
                      active={picked === entry.id}
                      onPress={() => pick(entry)}
                    >
                      <TokenFace token={entry.profile} size={28} />
                      <span className="truncate">{entry.profile.name}</span>
                    </Button>
                    {entry.saved && (
                      <IconButton
                        icon={Trash2}
                        label={`Remove ${entry.profile.name} from the library`}
                        onPress={() => client.run({ type: "remove-from-library", entry: entry.id })}
                      />
                    )}
                  </li>
                ))}
              </ul>
              {entries.length > MOST_SHOWN && (
                <p className="muted small">Search to find {entries.length - MOST_SHOWN} more.</p>
              )}
            </section>
          ))}
      </div>
    </div>
  );
}
