// A file's way into a table: send it, see how it reads, load it.
import { Failure, job, list, upload } from "../api.js";
import { address, fill, h } from "../dom.js";
import { bytes, count, counted } from "../format.js";
import { forgetNames, isSystem } from "../names.js";
import { Grid } from "../ui/grid.js";
import { icon } from "../ui/icons.js";
import { listOf } from "../ui/list.js";
import { button, field, heading, notice, problem, select, stack } from "../ui/parts.js";
import { Progress } from "../ui/progress.js";
import { givenRows } from "../ui/row-source.js";
import { SqlEditor } from "../ui/sql-editor.js";

/** @import { Table } from "../api.js" */
/** @import { Visit } from "../main.js" */
/** @typedef {Table & {definition: string, ignored: string[], unfilled: string[], keptAsText: string[]}} Preview */
/** @typedef {[line: number | null, row: number | null, column: string | null, error: string]} Reject */
/** @typedef {{committed: boolean, loaded: number, rejected: number, firstRejected: Reject[]}} Loaded */

/** @param {Visit} visit */
export async function uploadPage(visit) {
  const databases = (await list("databases")).map((item) => item("")).filter((name) => !isSystem(name));
  return new UploadPage(visit, databases).element;
}

class UploadPage {
  #progress = new Progress();
  #chosen = h("strong", {}, "Drop a file here, or choose one");
  #form = h("form", {
    class: "card target",
    hidden: true,
    onchange: () => this.#preview(),
    onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
  });
  #shown = h("div");
  #outcome = h("div", { tabindex: -1 });
  #visit;
  #databases;
  #upload = "";
  #attempts = 0;

  /** @param {Visit} visit @param {string[]} databases */
  constructor(visit, databases) {
    this.#visit = visit;
    this.#databases = databases;
    const { signal } = visit;
    const onchange = () => {
      this.#send(input.files?.[0]);
      input.value = "";
    };
    const input = h("input", { type: "file", class: "unseen", onchange });
    const kinds = h("small", {}, "CSV, TSV, JSON, JSON Lines or Parquet, plain or packed with gzip or zstd");
    const zone = h("label", { class: "dropzone" }, input, icon("upload"), this.#chosen, kinds);
    addEventListener("dragover", () => zone.classList.add("over"), { signal });
    for (const type of ["dragleave", "drop"]) {
      addEventListener(type, () => zone.classList.remove("over"), { signal });
    }
    addEventListener("drop", (event) => this.#send(event.dataTransfer?.files[0]), { signal });
    const note = "Nothing is written until you load it, and then all in one commit.";
    this.element = stack(
      heading({ title: "Upload", note }),
      zone,
      this.#form,
      this.#shown,
      this.#progress.element,
      this.#outcome,
    );
  }

  /** @param {File | undefined} file */
  async #send(file) {
    if (!file) {
      return;
    }
    this.#form.hidden = true;
    fill(this.#shown);
    fill(this.#chosen, `${file.name} · ${bytes(file.size)}`);
    const { diskBytes, database } = this.#visit.editor.session;
    await this.#attempt("Sending", async (watcher) => {
      if (file.size > diskBytes) {
        throw new Error(`The file is larger than console_bytes (${bytes(diskBytes)}). Use Stream Load, or tarn load.`);
      }
      const sent = await upload(file, watcher);
      const [chosen = database, table = tableName(file.name)] = this.#visit.path;
      this.#upload = sent.upload;
      fill(this.#form, ...targetFields(this.#databases, chosen, table, sent.format === "text" ? "csv" : sent.format));
      this.#form.hidden = false;
      this.#preview();
    });
  }

  /** The options of text have no meaning for the other formats, and are hidden and left out there. */
  #arguments() {
    const format = new FormData(this.#form).get("format");
    for (const group of this.#form.querySelectorAll("fieldset")) {
      group.hidden = group.disabled = !group.name.split(" ").includes(String(format));
    }
    return {
      upload: this.#upload,
      ...Object.fromEntries([...new FormData(this.#form)].map(([name, value]) => [name, String(value)])),
    };
  }

  #preview() {
    fill(this.#shown);
    const args = this.#arguments();
    return this.#attempt("Reading", async (watcher) => {
      /** @type {Preview} */
      const preview = await job("preview", args, watcher);
      if (!watcher.signal.aborted) {
        fill(this.#shown, this.#previewView(preview, args));
      }
    });
  }

  /** @param {Preview} preview @param {Record<string, string>} args */
  #previewView(preview, args) {
    const editor = preview.definition ? new SqlEditor("Definition", preview.definition, { wrap: true }) : null;
    const skip = h("input", { type: "checkbox" });
    const onclick = () =>
      !this.#progress.busy &&
      this.#load({ ...args, definition: editor?.text ?? "", skipRejected: String(skip.checked) }, editor);
    /** @param {string} text @param {string[]} names */
    const remark = (text, names) => names.length > 0 && notice("warn", `${text}: ${names.join(", ")}.`);
    const rows = stack(
      h("h2", {}, "First rows"),
      h("div", { class: "card sample short" }, new Grid(givenRows(preview)).element),
    );
    return stack(
      h(
        "div",
        { class: editor ? "beside" : "" },
        rows,
        editor &&
          stack(h("h2", {}, "New table, which you can edit"), h("div", { class: "card definition" }, editor.element)),
      ),
      !editor && notice("plain", "The table exists. The rows are added to it, and columns are matched by name."),
      remark("Kept as text because of a few values", preview.keptAsText),
      remark("Not in the table, and ignored", preview.ignored),
      remark("Not in the file, and given their defaults", preview.unfilled),
      h(
        "div",
        { class: "actions" },
        button(editor ? "Create and load" : "Load", { class: "primary", onclick }, "upload"),
        h("label", { class: "check" }, skip, "Skip rejected rows, and load the rest"),
      ),
    );
  }

  /** @param {Record<string, string>} args @param {SqlEditor | null} editor */
  #load(args, editor) {
    return this.#attempt("Loading", async (watcher) => {
      this.#form.inert = true;
      try {
        /** @type {Loaded} */
        const outcome = await job("load", args, watcher);
        if (outcome.committed) {
          this.#form.hidden = true;
          fill(this.#shown);
          forgetNames();
        }
        fill(this.#outcome, loadedView(outcome, args["database"] ?? "", args["table"] ?? ""));
        this.#outcome.focus();
      } catch (failure) {
        if (failure instanceof Failure && failure.reply.line) {
          editor?.markError(failure.reply.line, failure.reply.column ?? 1, failure.message);
        }
        throw failure;
      } finally {
        this.#form.inert = false;
      }
    });
  }

  /** Shows a failure, unless later work has taken this one's place. @param {string} label @param {(watcher: import("../ui/progress.js").Watcher) => Promise<void>} work */
  async #attempt(label, work) {
    const attempt = ++this.#attempts;
    fill(this.#outcome);
    await this.#progress
      .during(label, work)
      .catch((failure) => attempt === this.#attempts && fill(this.#outcome, problem(failure)));
  }
}

/** @param {string} fileName */
function tableName(fileName) {
  const name = fileName.replace(/\.(gz|gzip|zst|zstd)$/i, "").replace(/\.[^.]*$/, "");
  return (
    name
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, "")
      .toLowerCase()
      .slice(0, 64) || "upload"
  );
}

/** The options have COPY INTO's names, which the server's messages use too. @param {string[]} databases @param {string} database @param {string} table @param {string} format */
function targetFields(databases, database, table, format) {
  /** @param {string} label @param {string} name @param {string} placeholder */
  const text = (label, name, placeholder) => field(label, h("input", { name, placeholder, title: name }));
  /** @param {string} label @param {string} name @param {[string, string][]} choices */
  const choice = (label, name, choices) => field(label, select(choices, "", { name, title: name }));
  return [
    field("Database", select(databases, database, { name: "database" })),
    field("Table", h("input", { name: "table", value: table })),
    field(
      "Format",
      select(
        [
          ["csv", "CSV or TSV"],
          ["json", "JSON"],
          ["parquet", "Parquet"],
        ],
        format,
        { name: "format" },
      ),
    ),
    h(
      "fieldset",
      { name: "csv" },
      choice("Field delimiter", "FIELD_DELIMITER", [
        ["", "Detect"],
        [",", "Comma"],
        [";", "Semicolon"],
        ["\t", "Tab"],
        ["|", "Bar"],
      ]),
      choice("Extract header", "EXTRACT_HEADER", [
        ["", "Detect"],
        ["true", "Yes"],
        ["false", "No"],
      ]),
      text("Skip lines", "SKIP_LINES", "Detect"),
      text("Encoding", "ENCODING", "UTF-8"),
      choice("Decimal separator", "DECIMAL_SEPARATOR", [
        ["", "Not stated"],
        [".", "Point"],
        [",", "Comma"],
      ]),
    ),
    h(
      "fieldset",
      { name: "csv json" },
      text("Null if", "NULL_IF", "Such as N/A"),
      text("Date format", "DATE_FORMAT", "Detect"),
      text("Timestamp format", "TIMESTAMP_FORMAT", "Detect"),
    ),
  ];
}

/** @param {Loaded} outcome @param {string} database @param {string} table */
function loadedView({ committed, loaded, rejected, firstRejected }, database, table) {
  const link = h("a", { href: address("table", database, table, "Rows") }, `${database}.${table}`);
  const refusal = `${counted(rejected, "row")} cannot be loaded, so nothing was written. Change the options or the table, or skip them.`;
  return stack(
    committed
      ? notice(
          "good",
          `Loaded ${counted(loaded, "row")} into `,
          link,
          rejected > 0 ? `, and skipped ${count(rejected)}.` : ".",
        )
      : notice("bad", refusal),
    rejected > 0 &&
      h(
        "h2",
        {},
        rejected > firstRejected.length ? `The first ${count(firstRejected.length)} rejected rows` : "Rejected rows",
      ),
    rejected > 0 &&
      listOf(firstRejected, "None", [
        ["Line", ([line]) => String(line ?? ""), "number"],
        ["Row", ([, row]) => String(row ?? ""), "number"],
        ["Column", ([, , column]) => column],
        ["Reason", ([, , , error]) => error, "text"],
      ]),
  );
}
