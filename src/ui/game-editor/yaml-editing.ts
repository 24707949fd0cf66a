import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { LineFault } from "../../rules/file/read";

const THEME = EditorView.theme({
  ".cm-activeLine": { background: "rgb(255 255 255 / 0.05)" },
  ".cm-gutters.cm-gutters": { background: "var(--surface-sunken)" },
  ".cm-lintRange-error": { background: "var(--bad-soft)", textDecoration: "underline wavy var(--bad)" },
  ".cm-lint-marker-error": { content: "normal", borderRadius: "50%", background: "var(--bad)", scale: "0.7" },
});

interface FileActions {
  save(): void;
  open(file: File): void;
}

/** Tab is left to move the focus; Ctrl+] and Ctrl+[ indent. */
export function yamlEditing(file: () => FileActions): Extension {
  const save = (): boolean => {
    file().save();
    return true;
  };
  // CodeMirror would paste a dropped file into the middle of this one.
  const drop = ({ dataTransfer }: DragEvent): boolean => {
    const dropped = dataTransfer?.files[0];
    if (dropped) file().open(dropped);
    return dropped !== undefined;
  };
  return [
    yaml(),
    history(),
    lintGutter(),
    lineNumbers(),
    highlightActiveLine(),
    EditorView.lineWrapping,
    keymap.of([{ key: "Mod-s", run: save }, ...defaultKeymap, ...historyKeymap]),
    EditorView.domEventHandlers({ drop }),
    THEME,
  ];
}

/** From a line's first word to its end. */
function wordsOf({ state: { doc } }: EditorView, line: number): { from: number; to: number } {
  const { to, text } = doc.line(Math.min(line, doc.lines));
  return { from: to - text.trimStart().length, to };
}

export function markFaults(view: EditorView, faults: readonly LineFault[]): void {
  const marks = faults.map(({ line, message }): Diagnostic => ({ ...wordsOf(view, line), severity: "error", message }));
  view.dispatch(setDiagnostics(view.state, marks));
}

export function goToLine(view: EditorView, line: number): void {
  const anchor = wordsOf(view, line).from;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}

/** One step, which Ctrl+Z takes back. */
export function replaceText(view: EditorView, insert: string): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert },
    selection: { anchor: 0 },
    scrollIntoView: true,
  });
}
