import { standardKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";

const THEME = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "inherit", lineHeight: "inherit", scrollbarWidth: "thin" },
    ".cm-content": { padding: "var(--editor-padding, 8px)", caretColor: "var(--accent)" },
    ".cm-line": { padding: "0" },
    ".cm-placeholder": { color: "var(--text-muted)" },
    ".cm-gutters": { border: "none", background: "none", color: "var(--text-muted)" },
    ".cm-tooltip": { border: "1px solid var(--line)", borderRadius: "6px", background: "var(--surface-raised)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "inherit" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "6px 10px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-soft)" },
  },
  { dark: true },
);

const COLORS = HighlightStyle.define([
  { tag: tags.heading1, fontSize: "1.3em", fontWeight: "650" },
  { tag: tags.heading2, fontSize: "1.15em", fontWeight: "650" },
  { tag: [tags.heading, tags.strong], fontWeight: "650" },
  { tag: [tags.emphasis, tags.quote], fontStyle: "italic" },
  { tag: tags.strikethrough, textDecoration: "line-through" },
  { tag: [tags.link, tags.propertyName, tags.keyword], color: "var(--accent)" },
  { tag: [tags.string, tags.monospace], color: "var(--good)" },
  { tag: [tags.processingInstruction, tags.url, tags.comment, tags.meta], color: "var(--text-muted)" },
]);

const BASICS: Extension = [
  THEME,
  syntaxHighlighting(COLORS),
  keymap.of(standardKeymap),
  // Or a stored "\r\n" would count as one character here, and as two in a shared text.
  EditorState.lineSeparator.of("\n"),
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
];

interface TextEditorProps {
  label: string;
  /** Read when the editor starts, which it does again whenever `extensions` changes. */
  initial(): string;
  /** The language, the undo history and whatever else this text needs. Keep it the same between renders. */
  extensions: Extension;
  className?: string;
  onStart?(view: EditorView): void;
  onChange?(text: string): void;
}

/**
 * CodeMirror in the table's colours. Import it only from a script that is loaded lazily. It sits in a shadow root,
 * where its styles need no inline sheet, which the Content-Security-Policy forbids.
 */
export function TextEditor(props: TextEditorProps): ReactNode {
  const { label, extensions, className = "" } = props;
  const host = useRef<HTMLDivElement>(null);
  const initial = useEffectEvent(props.initial);
  const started = useEffectEvent((view: EditorView) => props.onStart?.(view));
  const changed = useEffectEvent((state: EditorState) => props.onChange?.(state.doc.toString()));
  useEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open", delegatesFocus: true });
    const view = new EditorView({
      root,
      parent: root,
      doc: initial(),
      extensions: [
        extensions,
        BASICS,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state)),
      ],
    });
    // Or the host would pass its focus to the scroller, and not to the text.
    view.scrollDOM.removeAttribute("tabindex");
    started(view);
    return () => view.destroy();
  }, [extensions, label]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a dialog's focus trap doesn't look inside a shadow root
  return <div ref={host} className={`text-editor ${className}`} tabIndex={0} />;
}
