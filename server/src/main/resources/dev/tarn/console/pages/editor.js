import { Failure, get, job } from "../api.js";
import { address, clamp, drag, fill, h } from "../dom.js";
import { oneLine } from "../format.js";
import { forgetNames, known, sqlName } from "../names.js";
import { History, keep } from "../ui/history.js";
import { badge, button, empty, field, notice, problem, select } from "../ui/parts.js";
import { Progress } from "../ui/progress.js";
import { outcomeView, summary } from "../ui/results.js";
import { SqlEditor } from "../ui/sql-editor.js";

/** @import { Session } from "../api.js" */
/** @import { Outcome } from "../ui/results.js" */
/** @typedef {{secret?: boolean, line?: number, column?: number, outcome?: Outcome}} Step */

const COMMAND = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
const LISTED_STATEMENTS = 100;
const LEAST_HEIGHT = 80;

/** The editor and its results. It stays alive behind the other pages, so a statement runs on while the user looks around. */
export class EditorPage {
  #session;
  #editor;
  #history;
  #progress = new Progress();
  #run = button("Run", { class: "primary", title: `${COMMAND}+Enter`, onclick: () => this.#runScript() }, "run");
  #state = h("div", { class: "state" });
  #messages = h("div", { class: "messages" });
  #outcome = h("div", { class: "shown" }, welcome());
  #replaced = new AbortController();

  /** @param {Session} session */
  constructor(session) {
    const draft = `tarn.draft.${session.user}`;
    this.#session = session;
    this.#history = new History(session.user);
    this.#editor = new SqlEditor("SQL", sessionStorage.getItem(draft) ?? "", { placeholder: "Write SQL here" });
    this.#editor.complete(() => this.#session.database);
    this.#editor.onChange(() => this.#run.lastChild?.replaceWith(this.#editor.hasSelection ? "Run selection" : "Run"));
    sessionStorage.setItem(draft, this.#editor.text);
    // Logging out removes the draft, which must then stay away.
    addEventListener("pagehide", () => draft in sessionStorage && keep(sessionStorage, draft, this.#editor.text));
    const history = button(
      "History",
      { class: "quiet", title: "Alt+H", onclick: () => this.#openHistory() },
      "history",
    );
    this.element = h(
      "section",
      { class: "workspace", "aria-label": "Editor" },
      h("div", { class: "toolbar" }, this.#run, history, this.#progress.element, this.#state),
      this.#editor.element,
      divider(this.#editor.element),
      this.#messages,
      this.#outcome,
    );
    addEventListener("keydown", (event) => this.#press(event), { capture: true });
    this.#drawState();
  }

  /** As it is after the last statement. */
  get session() {
    return this.#session;
  }

  focus() {
    this.#editor.focus();
  }

  /** @param {string} text */
  insert(text) {
    if (!this.element.hidden) {
      this.#editor.insert(text);
      this.focus();
    }
  }

  /** Shows the editor with this statement added. @param {string} statement @param {{run?: boolean}} [options] */
  open(statement, { run = false } = {}) {
    location.hash = address("editor");
    this.#editor.append(statement);
    this.focus();
    if (run) {
      this.#runScript();
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const covered = this.element.hidden || document.querySelector("dialog[open], :popover-open");
    const completing = document.querySelector(".ace_autocomplete")?.checkVisibility();
    if (covered) {
      return;
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      this.#runScript();
    } else if (event.key === "Escape" && this.#progress.busy && !completing) {
      this.#progress.cancel();
    } else if (event.code === "KeyH" && event.altKey) {
      this.#openHistory();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #openHistory() {
    this.#history.open((text) => this.open(text));
  }

  async #runScript() {
    const { script, text } = this.#editor;
    if (this.#progress.busy || script.trim() === "") {
      return;
    }
    this.#editor.clearError();
    this.#editor.closeCompletion();
    const { outcomes, failure, reached } = await this.#execute(script);
    const reply = failure instanceof Failure ? failure.reply : null;
    const cancelled = reply?.code === "CANCELLED";
    const { line, column = 1 } = reply?.line ? reply : reached;
    if (reply && line && !cancelled && text === this.#editor.text) {
      this.#editor.markError(line, column, reply.message);
    }
    if (reached.secret === false) {
      this.#history.add(script, failure !== null && !cancelled);
    }
    this.#show(outcomes, failure === null ? null : cancelled ? notice("warn", reply.message) : problem(failure));
    if (outcomes.some((outcome) => !/^(select|with|show|desc|explain)/i.test(outcome.text))) {
      forgetNames();
      this.#drawState();
    }
  }

  /** @param {string} sql */
  async #execute(sql) {
    /** @type {Outcome[]} */
    const outcomes = [];
    /** @type {Step} */
    const reached = {};
    /** @param {Step} step */
    const step = (step) => (step.outcome ? outcomes.push(step.outcome) : Object.assign(reached, step));
    this.#run.ariaDisabled = this.#outcome.ariaBusy = "true";
    /** @type {unknown} */
    const failure = await this.#progress
      .during("Running", (watcher) => job("run", { sql }, { ...watcher, step }))
      .then(
        () => null,
        (reason) => reason,
      );
    this.#run.ariaDisabled = this.#outcome.ariaBusy = null;
    if (this.#progress.element.contains(document.activeElement)) {
      this.focus();
    }
    return { outcomes, failure, reached };
  }

  /** Of a script, it shows the last statement, and offers the others. @param {Outcome[]} outcomes @param {Node | null} message */
  #show(outcomes, message) {
    /** @param {Outcome | undefined} outcome */
    const show = (outcome) => {
      this.#replaced.abort();
      this.#replaced = new AbortController();
      fill(this.#outcome, outcome && outcomeView(outcome, this.#replaced.signal));
    };
    const choices = outcomes
      .map(
        (outcome, index) =>
          /** @type {[string, string]} */ ([
            String(index),
            `${index + 1}. ${oneLine(outcome.text).slice(0, 70)} (${summary(outcome)})`,
          ]),
      )
      .slice(-LISTED_STATEMENTS);
    const chooser = select(choices, String(outcomes.length - 1), {
      onchange: () => show(outcomes[Number(chooser.value)]),
    });
    const several = outcomes.length > (message ? 0 : 1);
    fill(
      this.#messages,
      message,
      several && h("div", { class: "controls" }, field(message ? "Ran before it" : "Statement", chooser)),
    );
    show(outcomes.at(-1));
  }

  /** The current database, and whether a transaction is open. */
  async #drawState() {
    try {
      this.#session = await get("session");
      const { database, transaction } = this.#session;
      const names = new Set([database, ...(await known("databases")).map((item) => item(""))]);
      const chooser = select([...names].sort(), database, { onchange: () => this.#use(chooser) });
      fill(this.#state, transaction && badge("In a transaction", "warn"), field("Database", chooser));
    } catch (failure) {
      fill(this.#messages, problem(failure));
    }
  }

  /** @param {HTMLSelectElement} chooser */
  async #use(chooser) {
    const database = chooser.value;
    try {
      await job(
        "run",
        { sql: `USE ${sqlName(database)}` },
        { signal: new AbortController().signal, progress: () => {} },
      );
      this.#session = { ...this.#session, database };
    } catch (failure) {
      chooser.value = this.#session.database;
      fill(this.#messages, problem(failure));
    }
  }
}

function welcome() {
  /** @param {string} keys @param {string} effect */
  const hint = (keys, effect) => h("span", {}, h("kbd", {}, keys), effect);
  const hints = [
    hint(`${COMMAND} Enter`, "runs the selection, or everything"),
    hint("Ctrl Space", "completes a name"),
    hint("Esc", "cancels"),
    hint("Alt H", "opens the history"),
  ];
  return empty("Results appear here", h("span", { class: "hints" }, ...hints));
}

/** Resizes what is above it, by dragging or with the arrow keys. @param {HTMLElement} above */
function divider(above) {
  /** @param {number} height */
  const resize = (height) => (above.style.height = `${clamp(height, LEAST_HEIGHT, innerHeight - 3 * LEAST_HEIGHT)}px`);
  return h("div", {
    class: "divider",
    role: "separator",
    tabindex: 0,
    "aria-label": "Height of the editor",
    onpointerdown: (/** @type {PointerEvent} */ event) => {
      const height = above.clientHeight;
      drag(event, (_, dy) => resize(height + dy));
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      resize(above.clientHeight + ({ ArrowUp: -40, ArrowDown: 40 }[event.key] ?? 0)),
  });
}
