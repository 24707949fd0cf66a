import { clamp } from "../../numbers";
import "./chat.css";
import { SendHorizontal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useRef, useState } from "react";
import { isRefusal } from "../../refusal";
import { addressees, describeAddress } from "../../table/chat/address";
import { Button, IconButton } from "../kit/Button";
import { focusMap, useIsPhone } from "../kit/device";
import { useClient, useTable } from "../use-client";
import { completeWhisper, lastWhisperer, whisperIn } from "./whisper";

const CHAT_ID = "chat";
const REMEMBERED = 100;
const MOST_NAMES = 6;

export function focusChat(): void {
  document.getElementById(CHAT_ID)?.focus();
}

export function Chat(): ReactNode {
  const client = useClient();
  const seats = useTable(({ records }) => records.all("seats"));
  const phone = useIsPhone();
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();
  /** Fixed when a line is begun, so that a whisper which arrives meanwhile can't take the reply. */
  const [answering, setAnswering] = useState<string>();
  /** `back` counts steps into what was sent, and `draft` is what the box held before the first. */
  const history = useRef({ sent: [] as string[], back: 0, draft: "" }).current;

  const others = [...seats.values()].filter((seat) => seat.role !== "display" && seat.id !== client.you?.id);
  const completions = completeWhisper(
    text,
    others.map((seat) => seat.name),
  ).slice(0, MOST_NAMES);
  const played = useTable(({ records }) => [...records.all("characters").values()]).filter(({ seat }) => seat);
  const whisper = whisperIn(text, addressees(seats.values(), played), client.you?.id ?? "", answering);
  const addressed = isRefusal(whisper)
    ? whisper.code === "two-names" && whisper.message
    : whisper && describeAddress(whisper.to, (id) => seats.get(id));
  const write = (next: string): void => {
    if (text === "") setAnswering(lastWhisperer(client));
    setText(next);
    setError(undefined);
  };

  const send = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    if (!text.trim()) return;
    if (isRefusal(whisper)) return setError(whisper.message);
    history.sent = [...history.sent.filter((old) => old !== text), text].slice(-REMEMBERED);
    history.back = 0;
    write("");
    const reply = await client.link.send({ type: "chat", text: whisper?.message ?? text, to: whisper?.to }).reply;
    if (reply.ok) {
      if (reply.notice) client.toast(reply.notice);
      return;
    }
    setError(reply.message);
    setText((typedSince) => typedSince || text);
  };

  const recall = (step: number): void => {
    if (history.back === 0) history.draft = text;
    history.back = clamp(history.back + step, 0, history.sent.length);
    write(history.back === 0 ? history.draft : history.sent[history.sent.length - history.back]);
  };

  const press = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "ArrowUp") recall(1);
    else if (event.key === "ArrowDown") recall(-1);
    else if (event.key === "Tab" && !event.shiftKey && completions.length > 0) write(completions[0].text);
    else if (event.key === "Escape") focusMap();
    else return;
    event.preventDefault();
  };

  return (
    <form className="chat grow row" onSubmit={send}>
      {error && (
        <p className="chat-note notice bad" role="alert">
          {error}
        </p>
      )}
      {!error && (addressed || completions.length > 0) && (
        <div className="chat-note floating row wrap">
          {addressed && <span role="status">{addressed}</span>}
          {completions.map((completion) => (
            <Button
              key={completion.name}
              preventFocusOnPress
              aria-label={`Whisper to ${completion.name}`}
              onPress={() => write(completion.text)}
            >
              <span className="truncate">{completion.name}</span>
            </Button>
          ))}
        </div>
      )}
      <input
        id={CHAT_ID}
        className="input"
        aria-label="Chat"
        placeholder={phone ? "Chat" : "Chat, or /r d20"}
        autoComplete="off"
        enterKeyHint="send"
        value={text}
        onChange={(event) => write(event.target.value)}
        onKeyDown={press}
        onBlur={() => setError(undefined)}
      />
      <IconButton type="submit" icon={SendHorizontal} label="Send" preventFocusOnPress />
    </form>
  );
}
