import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutter,
  keymap,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Diagnostic } from "../../../src/operations/shapes.ts";
import { r } from "../../messages/refine.ts";
import type { CountedLine } from "./line-counts.ts";

// Only colours, for every syntax at once. What the text means is for the server's parser to say.
const TOKENS = {
  phrase: /["“][^"”]*["”]/,
  label: /(?<!:)\/\/.*/,
  number: /^\s*\d+\.(?!\d)|#\d+/,
  operator: /\b(?:AND|OR|NOT|and|or|not|(?:NEAR|PRE|NEXT|W)\/\d+|(?:adj|ADJ)\d*)\b/,
  field: /\b[a-zA-Z][a-zA-Z.,-]{0,40}[:=]|\[[^\]]{1,40}\]|\.[a-z]{2}(?:,[a-z]{2})*\./,
  wildcard: /[*?$]/,
};
const decorator = new MatchDecorator({
  regexp: new RegExp(
    Object.entries(TOKENS)
      .map(([name, { source }]) => `(?<${name}>${source})`)
      .join("|"),
    "g",
  ),
  decoration: ({ groups = {} }) =>
    Decoration.mark({ class: `token-${Object.keys(groups).find((name) => groups[name])}` }),
});
const highlighting = ViewPlugin.define(
  (view) => ({
    marks: decorator.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = decorator.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

// Typing over coloured text makes Chromium write inline styles, which the page's policy refuses.
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

class Hits extends GutterMarker {
  readonly cells: string[];
  constructor(cells: string[]) {
    super();
    this.cells = cells;
  }
  override eq = (other: Hits) => other.cells.join("|") === this.cells.join("|");
  override toDOM = () => {
    const row = document.createElement("div");
    row.className = "hit-cells";
    for (const text of this.cells) row.appendChild(document.createElement("span")).textContent = text;
    return row;
  };
}
const setHits = StateEffect.define<RangeSet<GutterMarker>>();
const hits = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (markers, { effects, changes }) => effects.find((each) => each.is(setHits))?.value ?? markers.map(changes),
});

interface EditorProps {
  text: string;
  /** Both are about `text` itself, and undefined while they are being worked out. */
  lines: CountedLine[] | undefined;
  findings: readonly Diagnostic[] | undefined;
  onChange(text: string): void;
  onTest(): void;
}

export function StrategyEditor({ text, lines, findings, onChange, onTest }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const changed = useEffectEvent((typed: string) => typed === text || onChange(typed));
  const test = useEffectEvent(() => {
    onTest();
    return true;
  });
  const firstText = useEffectEvent(() => text);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: firstText(),
      extensions: [
        EditorView.cspNonce.of(document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? ""),
        EditorView.contentAttributes.of({ "aria-label": r.strategy, id: "strategy-text", tabindex: "0" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
        keymap.of([{ key: "Mod-Enter", run: () => test() }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        history(),
        highlighting,
        typingOverSelection,
        hits,
        gutter({
          side: "after",
          class: "hits-gutter",
          renderEmptyElements: true,
          markers: ({ state }) => state.field(hits),
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (view && view.state.doc.toString() !== text)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !lines) return;
    const { doc } = view.state;
    const markers = lines.flatMap(({ at, cells }) =>
      at === undefined || at > doc.length ? [] : new Hits(cells).range(doc.lineAt(at).from),
    );
    view.dispatch({ effects: setHits.of(RangeSet.of(markers, true)) });
  }, [lines]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !findings) return;
    const marks = findings.flatMap(({ span, severity, message, fix }) => {
      if (!span || span.to > view.state.doc.length) return [];
      const apply = (_: EditorView, from: number, to: number) => view.dispatch({ changes: { from, to, insert: fix } });
      return {
        ...span,
        message,
        severity: severity === "note" ? ("info" as const) : severity,
        actions: fix === undefined ? [] : [{ name: r.fix, apply }],
      };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [findings]);

  return <div ref={parent} className={lines ? "editor" : "editor counting"} />;
}
