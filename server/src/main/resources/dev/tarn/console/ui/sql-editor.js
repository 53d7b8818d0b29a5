import { h } from "../dom.js";
import { suggestions } from "./completion.js";
import { sqlMode } from "./sql-mode.js";

/** @import { Ace } from "ace-builds" */

/** Ace, set up for Tarn's SQL. */
export class SqlEditor {
  element = h("div", { class: "sql-editor" });
  #ace;
  /** @type {(() => void) | null} */
  #unmark = null;

  /** @param {string} label @param {string} text @param {Record<string, unknown>} [options] more of Ace's */
  constructor(label, text, options = {}) {
    ace.config.set("useStrictCSP", true);
    ace.config.set("basePath", "/console/lib/ace");
    this.#ace = ace.edit(this.element, { value: text, showPrintMargin: false, tabSize: 2, useWorker: false });
    this.#ace.setOptions({
      theme: /** @type {never} */ ({ cssClass: "ace-tarn" }),
      mode: sqlMode(),
      newLineMode: "unix",
      showFoldWidgets: false,
      ...options,
    });
    this.#ace.renderer.setScrollMargin(10, 10, 0, 0);
    this.#ace.renderer.setPadding(8);
    // Tab leaves the editor, as it does any field, and Ctrl+L belongs to the browser.
    for (const key of ["Tab", "Shift-Tab", "Ctrl-L", "Command-L", "Ctrl-,", "Command-,", "F1"]) {
      this.#ace.commands.bindKey(key, /** @type {never} */ (null));
    }
    this.#input.ariaLabel = label;
    this.#ace.on("change", () => this.clearError());
    new ResizeObserver(() => this.#ace.resize()).observe(this.element);
  }

  get #input() {
    return /** @type {HTMLElement} */ (this.element.querySelector("textarea"));
  }

  get text() {
    return this.#ace.getValue();
  }

  set text(value) {
    this.#ace.setValue(value, -1);
  }

  get hasSelection() {
    return this.#ace.getSelectedText().trim() !== "";
  }

  /** The selection, or else everything. Blanks stand for what precedes it, so that an error's place is the editor's. */
  get script() {
    if (!this.hasSelection) {
      return this.text;
    }
    const range = this.#ace.getSelectionRange();
    const indent = [...this.#ace.session.getLine(range.start.row).slice(0, range.start.column)].length;
    return "\n".repeat(range.start.row) + " ".repeat(indent) + this.#ace.session.getTextRange(range);
  }

  focus() {
    this.#ace.focus();
  }

  /** @param {() => void} listener hears of changes to the text and the selection */
  onChange(listener) {
    this.#ace.on("change", listener);
    this.#ace.selection.on("changeSelection", listener);
  }

  /** @param {() => string} database gives the current one */
  complete(database) {
    /** @type {Ace.Completer} */
    const completer = {
      triggerCharacters: ["."],
      getCompletions: async (editor, session, position, _prefix, give) => {
        const inText = /comment|string|numeric/.test(session.getTokenAt(position.row, position.column)?.type ?? "");
        give(
          null,
          inText ? [] : await suggestions(editor.getValue(), session.doc.positionToIndex(position), database()),
        );
      },
    };
    this.#ace.setOptions({ enableBasicAutocompletion: [completer], enableLiveAutocompletion: true });
  }

  closeCompletion() {
    ace.require("ace/autocomplete").Autocomplete.for(this.#ace).detach();
  }

  /** @param {string} text */
  insert(text) {
    this.#ace.insert(text);
  }

  /** Adds a statement below the others and selects it, so that it alone runs next. @param {string} statement */
  append(statement) {
    const { session } = this.#ace;
    const end = () => ({ row: session.getLength() - 1, column: session.getLine(session.getLength() - 1).length });
    if (this.text.trim() === "") {
      this.#ace.setValue(statement, 1);
      return;
    }
    session.insert(end(), /;\s*$/.test(this.text) ? "\n\n" : ";\n\n");
    const start = end();
    session.insert(start, statement);
    this.#ace.selection.setRange(ace.Range.fromPoints(start, end()));
    this.#ace.renderer.scrollCursorIntoView(start, 0.5);
  }

  /** Underlines the word at a place. The server counts from 1, in code points. @param {number} line @param {number} column @param {string} message */
  markError(line, column, message) {
    const { session } = this.#ace;
    const row = Math.min(line, session.getLength()) - 1;
    const text = session.getLine(row);
    const start = Math.min([...text].slice(0, column - 1).join("").length, Math.max(0, text.length - 1));
    const length = /^(?:[\p{L}\p{N}_.$@]|`[^`]*`)+|^'[^']*'|^"[^"]*"/u.exec(text.slice(start))?.[0].length ?? 1;
    this.clearError();
    const marker = session.addMarker(new ace.Range(row, start, row, start + length), "error-mark", "text");
    const input = this.#input;
    session.addGutterDecoration(row, "error-line");
    input.ariaDescription = message;
    this.#ace.renderer.scrollCursorIntoView({ row, column: start }, 0.5);
    this.#unmark = () => {
      session.removeMarker(marker);
      session.removeGutterDecoration(row, "error-line");
      input.ariaDescription = null;
    };
  }

  clearError() {
    this.#unmark?.();
    this.#unmark = null;
  }
}
