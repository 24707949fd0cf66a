import { autocompletion, type CompletionSource, closeCompletion, completionStatus } from "@codemirror/autocomplete";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { EditorSelection, EditorState, type Extension, Prec, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { Bold, Dices, Heading, ImagePlus, Italic, Link2, List, Quote } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useRef } from "react";
import { yCollab, yUndoManagerKeymap } from "y-codemirror.next";
import type * as Y from "yjs";
import { uploadPicture } from "../../client/importing/small-pictures";
import { listPages } from "../../client/pages/pages";
import type { TableClient } from "../../client/table-client";
import { pictureMarkup } from "../../table/pages/markup";
import { checkText } from "../../table/pages/page";
import { IconButton } from "../kit/Button";
import { FileButton } from "../kit/files";
import { TextEditor } from "../kit/forms/TextEditor";
import { Busy } from "../kit/Notice";
import { useTask } from "../kit/use-task";
import { useClient, useLinkState } from "../use-client";

const PROMPT = "Write here. [[ links to another page, and dice such as 2d6+3 can be rolled. Paste a picture to add it.";

/** Puts marks round the selection, or takes them off. */
function surround(view: EditorView, open: string, close = open, sample = ""): boolean {
  const { from, to } = view.state.selection.main;
  const inner = view.state.sliceDoc(from, to) || sample;
  const [start, end] = [Math.max(0, from - open.length), to + close.length];
  const marked = view.state.sliceDoc(start, end) === open + inner + close;
  const at = marked ? start : from + open.length;
  view.dispatch({
    changes: marked ? { from: start, to: end, insert: inner } : { from, to, insert: open + inner + close },
    selection: EditorSelection.range(at, at + inner.length),
    userEvent: "input.type",
  });
  view.focus();
  return true;
}

function startLine(view: EditorView, mark: string): void {
  const { from, text } = view.state.doc.lineAt(view.state.selection.main.from);
  const changes = view.state.changes(text.startsWith(mark) ? { from, to: from + mark.length } : { from, insert: mark });
  view.dispatch({ changes, selection: view.state.selection.map(changes, 1), userEvent: "input" });
  view.focus();
}

const MARKS = [
  { label: "Heading", icon: Heading, run: (view: EditorView) => startLine(view, "## ") },
  { label: "Bold", icon: Bold, run: (view: EditorView) => surround(view, "**") },
  { label: "Italic", icon: Italic, run: (view: EditorView) => surround(view, "_") },
  { label: "List", icon: List, run: (view: EditorView) => startLine(view, "- ") },
  { label: "Text to read aloud", icon: Quote, run: (view: EditorView) => startLine(view, "> ") },
  { label: "Link to a page", icon: Link2, run: (view: EditorView) => surround(view, "[[", "]]") },
  { label: "Roll", icon: Dices, run: (view: EditorView) => surround(view, "[[", "]]", "1d20") },
];

async function addPictures(client: TableClient, view: EditorView, files: readonly File[]): Promise<void> {
  for (const file of files) {
    const sent = await uploadPicture(client.link, file, "handout");
    if (!sent.ok) return client.toast(sent.message, "bad");
    if (!view.dom.isConnected) return client.toast("The page was closed before its picture arrived.", "bad");
    const { to, text } = view.state.doc.lineAt(view.state.selection.main.to);
    const insert = `${text ? "\n\n" : ""}${pictureMarkup(sent.id)}\n\n`;
    view.dispatch({ changes: { from: to, insert }, selection: { anchor: to + insert.length }, userEvent: "input" });
  }
}

function pageNames(client: TableClient): CompletionSource {
  return (context) => {
    const begun = context.matchBefore(/\[\[[^[\]]*/);
    const closed = context.state.sliceDoc(context.pos, context.pos + 2) === "]]";
    const options = listPages(client).map(({ name }) => ({ label: name, apply: closed ? name : `${name}]]` }));
    return begun && { from: begun.from + 2, options, validFor: /^[^[\]]*$/ };
  };
}

function extensionsFor(client: TableClient, page: string, text: Y.Text, send: (files: File[]) => void): Extension {
  const takeFiles = (data: DataTransfer | null): boolean => {
    // A word processor copies a picture of its text along with the text.
    const files = data && !data.getData("text/plain") ? [...data.files] : [];
    if (files.length > 0) send(files);
    return files.length > 0;
  };
  const withinLimits = EditorState.changeFilter.of((edit) => {
    if (!edit.docChanged || !edit.annotation(Transaction.userEvent)) return true;
    const refusal = checkText(client.records, page, edit.newDoc.toString());
    if (refusal) client.toast(refusal.message, "bad");
    return !refusal;
  });
  return [
    yCollab(text, null),
    markdownLanguage,
    withinLimits,
    // Just after a letter, an unseen search for names would swallow the Escape that ends the editing.
    Prec.highest(
      keymap.of([
        { key: "Escape", run: (view) => completionStatus(view.state) === "pending" && !closeCompletion(view) },
      ]),
    ),
    autocompletion({ override: [pageNames(client)], icons: false }),
    Prec.high(keymap.of([...yUndoManagerKeymap, ...markdownKeymap])),
    keymap.of([
      { key: "Mod-b", run: (view) => surround(view, "**") },
      { key: "Mod-i", run: (view) => surround(view, "_") },
    ]),
    placeholder(PROMPT),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ spellcheck: "true", autocapitalize: "sentences" }),
    EditorView.domEventHandlers({
      paste: (event) => takeFiles(event.clipboardData),
      drop: (event) => takeFiles(event.dataTransfer),
    }),
  ];
}

export function PageEditor({ page, text }: { page: string; text: Y.Text }): ReactNode {
  const client = useClient();
  const editor = useRef<EditorView>(null);
  const { busy, run } = useTask();
  const send = useCallback(
    (files: File[]): void => run(async () => editor.current && addPictures(client, editor.current, files)),
    [client, run],
  );
  const offline = useLinkState((state) => state.status === "offline");
  const extensions = useMemo(() => extensionsFor(client, page, text, send), [client, page, text, send]);
  const start = (view: EditorView): void => {
    editor.current = view;
    if (!document.activeElement?.matches(".page-title")) view.focus();
  };
  return (
    <>
      <div className="page-marks row" role="toolbar" aria-label="Formatting">
        {MARKS.map(({ run: mark, ...look }) => (
          <IconButton
            key={look.label}
            {...look}
            preventFocusOnPress
            onPress={() => editor.current && mark(editor.current)}
          />
        ))}
        <FileButton accept="image/*" multiple variant="quiet" icon={ImagePlus} label="Add a picture" onFiles={send} />
      </div>
      <TextEditor
        label="Page text"
        className="page-editor"
        initial={() => text.toString()}
        extensions={extensions}
        onStart={start}
      />
      {busy && (
        <div className="page-status">
          <Busy>Sending the picture…</Busy>
        </div>
      )}
      {offline && <p className="page-status muted small">What you write is sent when you are connected again.</p>}
    </>
  );
}
