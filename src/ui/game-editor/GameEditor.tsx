import { iconNames } from "../../board/icons";
import { GameChange } from "../game/GameSelect";
import { useDialog } from "../kit/overlays/slots";
import { saveToLibrary } from "../library/saving";
import "./game-editor.css";
import type { EditorView } from "@codemirror/view";
import { Copy, Download, Library, RotateCcw, Upload } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { gameVersion, readGameFile } from "../../rules/file/read";
import { BUNDLED_FILES } from "../../rules/registry";
import { fittingOptions, gameOf } from "../../table/game";
import { ONLY } from "../../table/records/play";
import type { ViewRecords } from "../../table/view/records";
import { Button } from "../kit/Button";
import { FileButton, saveFile } from "../kit/files";
import { Segmented } from "../kit/forms/fields";
import { TextEditor } from "../kit/forms/TextEditor";
import { Guard } from "../kit/Guard";
import { Notice } from "../kit/Notice";
import { Confirm, Dialog } from "../kit/overlays/Dialog";
import { type MenuEntry, MoreMenu } from "../kit/overlays/Menu";
import { useTask } from "../kit/use-task";
import { useClient, useRecord } from "../use-client";
import { type Draft, keepDraft, keptDraft } from "./draft";
import { textOfGameFile, tidied } from "./game-files";
import { Preview } from "./Preview";
import { useReading } from "./use-reading";
import { goToLine, markFaults, replaceText, yamlEditing } from "./yaml-editing";

const BUNDLED = import.meta.glob<string>("../../../games/*.yaml", { query: "?raw", import: "default" });
const PANES = [
  { value: "file", label: "File" },
  { value: "trial", label: "Try it" },
] as const;

function Editor({ settings, dropped }: { settings: ViewRecords["settings"]; dropped?: string }): ReactNode {
  const client = useClient();
  const { tableId } = client.link;
  const saved = tidied(settings.gameFile?.text ?? "");
  const version = useMemo(() => gameVersion(settings), [settings]);
  const [kept, setKept] = useState(() => keptDraft(tableId));
  const draft = kept?.text === saved ? undefined : kept;
  const text = draft?.text ?? saved;
  const outdated = draft !== undefined && draft.base !== version;
  const reading = useReading(text);
  const { faults, game } = reading;

  const [view, setView] = useState<EditorView>();
  const [pane, setPane] = useState<"file" | "trial">("file");
  const [question, ask] = useDialog();
  const [unkept, setUnkept] = useState(false);
  const [untriable, setUntriable] = useState<string>();
  const task = useTask();

  const keep = (next: Draft | undefined): void => {
    setKept(next);
    setUnkept(!keepDraft(tableId, next));
  };
  const write = (next: string): void => keep(next === saved ? undefined : { text: next, base: draft?.base ?? version });
  const replace = (next: string, title = "Replace your draft?", verb = "Replace it"): void => {
    const submit = (): void => {
      if (view) replaceText(view, next);
      keep(next === saved ? undefined : { text: next, base: version });
    };
    if (!draft || next === text) submit();
    else ask(<Confirm {...{ title, verb, submit }}>It has changes that the table doesn't.</Confirm>);
  };
  const send = (): void =>
    task.run(async () => {
      // The icons' names may not have come by the time of a quick save. Offline, it goes ahead without them.
      const read = readGameFile(text, await iconNames().catch(() => undefined));
      if (!read.ok) throw new Error(`Line ${read.faults[0].line}: ${read.faults[0].message}`);
      const reply = await client.run({ type: "configure", gameFile: text, gameVersion: version });
      if (!reply.ok) throw new Error(reply.message);
      // What was typed meanwhile is a draft of the new version.
      const typed = view?.state.doc.toString() ?? text;
      const base = gameVersion({ game: "", gameFile: { text } });
      keep(typed === text ? undefined : { text: typed, base });
    });
  const save = (): void => {
    if (!draft || task.busy) return;
    const read = readGameFile(text, reading.icons);
    if (!read.ok) show(read.faults[0].line);
    else if (outdated) {
      ask(
        <Confirm title="Save over the other change?" verb="Save over it" submit={send}>
          The table's game has changed since you began this draft. Undo brings that change back.
        </Confirm>,
      );
    } else if (read.game.id !== settings.game) ask(<GameChange name={read.game.name} submit={send} />);
    else send();
  };
  const show = (line: number): void => {
    setPane("file");
    requestAnimationFrame(() => view && goToLine(view, line));
  };

  const open = (file: File): void => task.run(async () => replace(await textOfGameFile(file)));

  const latest = useRef({ save, open });
  useEffect(() => {
    latest.current = { save, open };
  });
  const extensions = useMemo(() => yamlEditing(() => latest.current), []);
  const takeDropped = useEffectEvent(replace);
  useEffect(() => {
    if (view && dropped !== undefined) takeDropped(dropped);
  }, [view, dropped]);
  const followTable = useEffectEvent((played: string): void => {
    if (kept?.text === played) keep(undefined);
    else if (!kept && view && view.state.doc.toString() !== played) replaceText(view, played);
  });
  useEffect(() => followTable(saved), [saved]);
  useEffect(() => view && markFaults(view, faults), [view, faults]);

  const copies = BUNDLED_FILES.map(({ id, name }) => ({
    label: `Copy ${name}`,
    icon: Copy,
    run: () => task.run(async () => replace(await BUNDLED[`../../../games/${id}.yaml`]())),
  }));
  const entries: MenuEntry[] = [
    {
      label: "Download",
      icon: Download,
      isDisabled: text === "",
      run: () => saveFile(`${game?.id ?? "game"}.yaml`, new Blob([text], { type: "application/yaml" })),
    },
    {
      label: draft ? "Save to the host's library, once it is the table's" : "Save to the host's library",
      icon: Library,
      isDisabled: draft !== undefined || saved === "",
      run: () => saveToLibrary(client, [{ from: "game", id: settings.game }]),
    },
    ...copies,
    {
      label: "Discard the draft",
      icon: RotateCcw,
      danger: true,
      isDisabled: !draft,
      run: () => replace(saved, "Discard your draft?", "Discard it"),
    },
  ];
  const state = unkept ? "This browser has no room to keep your draft." : "Your draft is kept in this browser.";
  const footer = (
    <>
      <p className="grow muted small game-state" role="status">
        {draft ? state : saved && "The table plays this file."}
      </p>
      <FileButton icon={Upload} onFiles={([file]) => open(file)}>
        Open
      </FileButton>
      <MoreMenu label="More for the file" placement="top end" items={entries} />
      <Button variant="primary" isDisabled={!draft} isPending={task.busy} onPress={save}>
        Save to the table
      </Button>
    </>
  );
  return (
    <Dialog title="The game's rules" size="full" footer={footer}>
      {outdated && !task.busy && <Notice tone="warn">The table's game has changed since you began this draft.</Notice>}
      {task.error && <Notice tone="bad">{task.error}</Notice>}
      {text === "" && (
        <div className="row wrap">
          <p className="muted">
            {saved ? "" : `${gameOf(client.records).name} has no file. `}Start from a copy, open a file or paste one.
          </p>
          {copies.map(({ label, run }) => (
            <Button key={label} icon={Copy} onPress={run}>
              {label}
            </Button>
          ))}
        </div>
      )}
      <Segmented className="game-pane-switch" label="Show" hideLabel options={PANES} value={pane} onChange={setPane} />
      <div className="game-panes" data-pane={pane}>
        <div className="game-file">
          <TextEditor
            label="Game file"
            initial={() => text}
            extensions={extensions}
            onStart={setView}
            onChange={write}
          />
          <div role="status" className="game-faults">
            {faults.length > 0 && (
              <ul className="plain-list" aria-label="Faults">
                {faults.map(({ line, message }) => (
                  <li key={`${line} ${message}`}>
                    <Button variant="quiet" onPress={() => show(line)}>
                      Line {line}: {message}
                    </Button>
                  </li>
                ))}
              </ul>
            )}
          </div>
        </div>
        <div className="game-trial stack">
          {game && faults.length > 0 && <Notice>This is the game as it was before the fault.</Notice>}
          {!game && <p className="muted">A trial attack and a sheet show here once the file has no fault.</p>}
          {untriable === reading.text ? (
            <Notice tone="warn">This file's formulas take too many steps to try.</Notice>
          ) : (
            game && (
              <Guard onFault={() => setUntriable(reading.text)}>
                <Preview
                  game={game}
                  options={game.id === settings.game ? fittingOptions(game, settings.gameOptions) : {}}
                />
              </Guard>
            )
          )}
        </div>
      </div>
      {question}
    </Dialog>
  );
}

/** `subject` is the text of a file that was dropped. */
export function GameEditor({ subject }: { subject?: string }): ReactNode {
  const settings = useRecord("settings", ONLY);
  return settings && <Editor settings={settings} dropped={subject} />;
}
