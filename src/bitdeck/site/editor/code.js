// CodeMirror, set up for a short Python file. The build puts its modules into `codemirror/`.
const part = (/** @type {string} */ name) => import(`./codemirror/${name}.js`);
const [state, view, commands, language, { python }] = await Promise.all(
  ["state", "view", "commands", "language", "lang-python"].map(part),
);
const { Decoration, EditorView } = view;

const look = EditorView.theme({
  // iOS zooms in on smaller writing.
  "&": { height: "100%", fontSize: "max(16px, 0.9rem)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content": { padding: "0.6em 0" },
  ".cm-gutters": { border: "none", background: "#f1ecdc", color: "var(--grey)" },
  ".at-fault": { background: "#ffe9e4", boxShadow: "inset 4px 0 var(--red)" },
});

const marking = state.StateEffect.define();
/** The line that has caused an error, until the code changes. */
const lineAtFault = state.StateField.define({
  create: () => Decoration.none,
  /** @type {(marks: any, change: any) => any} */
  update(marks, { docChanged, effects }) {
    const marked = effects.find((/** @type {any} */ effect) => effect.is(marking));
    return marked?.value ?? (docChanged ? Decoration.none : marks);
  },
  provide: (/** @type {any} */ field) => EditorView.decorations.from(field),
});

/**
 * @param {HTMLElement} place
 * @param {string} doc
 * @param {(code: string) => void} changed
 */
export function codeEditor(place, doc, changed) {
  const code = () => /** @type {string} */ (editor.state.doc.toString());
  const editor = new EditorView({
    doc,
    // In a shadow root CodeMirror needs no `<style>`, which our content policy forbids.
    parent: place.attachShadow({ mode: "open" }),
    extensions: [
      view.lineNumbers(),
      view.highlightSpecialChars(),
      view.keymap.of([...commands.defaultKeymap, ...commands.historyKeymap, commands.indentWithTab]),
      commands.history(),
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(language.defaultHighlightStyle),
      python(),
      look,
      lineAtFault,
      EditorView.contentAttributes.of({ "aria-label": place.dataset.label }),
      EditorView.updateListener.of((/** @type {any} */ update) => update.docChanged && changed(code())),
    ],
  });
  place.replaceChildren();
  return {
    code,
    undo: () => void commands.undo(editor),
    indent() {
      commands.indentMore(editor);
      editor.focus();
    },
    destroy: () => void editor.destroy(),
    /** @param {string} insert in place of all the code. Undo brings that back. */
    replace(insert) {
      const annotations = commands.isolateHistory.of("full");
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert }, annotations });
    },
    /** @param {number | null} number */
    markLine(number, withCursor = false) {
      const { doc } = editor.state;
      if (!number || number > doc.lines) return editor.dispatch({ effects: marking.of(Decoration.none) });
      const { from, to } = doc.line(number);
      const mark = Decoration.set(Decoration.line({ class: "at-fault" }).range(from));
      const effects = [marking.of(mark), EditorView.scrollIntoView(from)];
      editor.dispatch({ effects, selection: withCursor ? { anchor: to } : undefined });
      if (withCursor) editor.focus();
    },
  };
}
