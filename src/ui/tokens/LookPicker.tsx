import { ImagePlus, X } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import { searchIcons } from "../../board/icons";
import { uploadPicture } from "../../client/importing/small-pictures";
import type { Look, Profile } from "../../table/records/play";
import { Button } from "../kit/Button";
import { FileButton } from "../kit/files";
import { TextField } from "../kit/forms/fields";
import { Busy, Notice } from "../kit/Notice";
import { Dialog } from "../kit/overlays/Dialog";
import { TokenFace } from "../kit/TokenFace";
import { useOptional } from "../kit/use-task";
import { useClient } from "../use-client";

const ICONS_SHOWN = 18;

interface LookPickerProps {
  token: Pick<Profile, "name" | "side" | "look">;
  /** Whether the name is searched for until a word is typed. */
  suggests?: boolean;
  onChange(look: Look): void;
}

/** An icon found by a word, a picture, or neither. */
export function LookPicker({ token, suggests = true, onChange }: LookPickerProps): ReactNode {
  const { link } = useClient();
  const [query, setQuery] = useState("");
  const [upload, setUpload] = useState<{ busy?: boolean; error?: string }>({});
  const sending = useRef<File>(undefined);
  const word = query.trim() || (suggests ? token.name.replace(/\d+/g, "").trim() : "");

  const icons = useOptional(useCallback(() => (word ? searchIcons(word, ICONS_SHOWN) : undefined), [word])) ?? [];

  const send = async ([file]: File[]): Promise<void> => {
    sending.current = file;
    setUpload({ busy: true });
    const sent = await uploadPicture(link, file, "token");
    if (sending.current !== file) return;
    setUpload(sent.ok ? {} : { error: sent.message });
    if (sent.ok) onChange({ picture: sent.id });
  };
  const cancel = (): void => {
    sending.current = undefined;
    setUpload({});
  };

  return (
    <div className="stack">
      <div className="row wrap look-row">
        <TextField
          className="grow"
          type="search"
          label="Find an icon"
          placeholder="wolf, skull, wizard…"
          value={query}
          onChange={setQuery}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            // Or else the form round it would put the unfinished token on the map.
            event.preventDefault();
            if (icons.length > 0) onChange({ icon: icons[0] });
          }}
        />
        <FileButton icon={ImagePlus} accept="image/*" onFiles={send}>
          Picture
        </FileButton>
        {(token.look.icon ?? token.look.picture) && (
          <Button icon={X} onPress={() => onChange({})}>
            Name only
          </Button>
        )}
      </div>
      {/* It covers the form, which would otherwise be saved without the picture. */}
      {upload.busy && (
        <Dialog title="Picture" size="narrow" footer={<Button onPress={cancel}>Cancel</Button>} onClose={cancel}>
          <Busy>Sending the picture…</Busy>
        </Dialog>
      )}
      {upload.error && <Notice tone="bad">{upload.error}</Notice>}
      {query.trim() !== "" && icons.length === 0 && <p className="muted small">No icon has that word. Try another.</p>}
      {icons.length > 0 && (
        <div className="row wrap">
          {icons.map((icon) => (
            <Button
              key={icon}
              variant="quiet"
              className="icon-choice"
              aria-label={`Icon: ${icon.replaceAll("-", " ")}`}
              active={icon === token.look.icon}
              onPress={() => onChange({ icon })}
            >
              <TokenFace token={{ ...token, look: { icon } }} size={36} />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
