// The server's calls. The token lives in sessionStorage, so each tab is a session of its own.

/** @typedef {{name: string, type: string, kind: "number" | "date" | "text"}} Column */
/** @typedef {(string | null)[]} Row */
/** @typedef {{columns: Column[], rows: Row[]}} Table */
/** @typedef {{id: string, count: number, columns: Column[]}} Result */
/** @typedef {{user: string, database: string, transaction: boolean, administrator: boolean, diskBytes: number}} Session */
/** @typedef {Record<string, string | number | boolean | string[]>} Arguments */
/** @typedef {{message: string, code?: string, line?: number, column?: number}} ErrorReply */
/** A listing's row, by column name. "" names the first, and NULL reads as "". @typedef {(column: string) => string} Item */

const HEADER = "X-Tarn-Console";
const TOKEN = "tarn.token";

/** Tells of "ended", when the server no longer knows the session. */
export const sessionEvents = new EventTarget();

export class Failure extends Error {
  /** @param {ErrorReply} reply */
  constructor(reply) {
    super(reply.message);
    this.reply = reply;
  }
}

export function token() {
  return sessionStorage.getItem(TOKEN);
}

/** @param {string | null} value */
export function setToken(value) {
  if (value) {
    sessionStorage.setItem(TOKEN, value);
  } else {
    sessionStorage.removeItem(TOKEN);
  }
}

/** @template T @param {string} name @param {Arguments} [args] @returns {Promise<T>} */
export async function get(name, args = {}) {
  return (await request(`${name}?${encode(args)}`, {})).json();
}

/** @template T @param {string} name @param {Arguments} [args] @returns {Promise<T>} */
export async function post(name, args = {}) {
  return (await request(name, { method: "POST", body: encode(args) })).json();
}

/** @param {string} subject @param {string[]} [name] @param {Arguments} [more] @returns {Promise<Item[]>} */
export async function list(subject, name = [], more = {}) {
  /** @type {Table} */
  const { columns, rows } = await get("list", { of: subject, name, ...more });
  const places = new Map(columns.map((column, index) => [column.name, index]));
  places.set("", 0);
  return rows.map((row) => (column) => row[places.get(column) ?? -1] ?? "");
}

/**
 * Runs long work on the server, which stops if the signal aborts.
 * @template T, S
 * @param {string} name
 * @param {Arguments} args
 * @param {{signal: AbortSignal, progress: (share: number) => void, step?: (step: S) => void}} watcher
 * @returns {Promise<T>}
 */
export async function job(name, args, { signal, progress, step }) {
  const response = await request(name, { method: "POST", body: encode(args) });
  for await (const event of events(response)) {
    if ("job" in event) {
      // The reply goes on, and says whether the work was stopped in time.
      const cancel = () => post("cancel", { job: event.job }).catch(() => {});
      signal.addEventListener("abort", cancel);
      if (signal.aborted) {
        cancel();
      }
    } else if ("progress" in event) {
      progress(event.progress);
    } else if ("step" in event) {
      step?.(event.step);
    } else if ("done" in event) {
      return event.done;
    } else {
      throw new Failure(event.error);
    }
  }
  throw unreachable();
}

/**
 * Only XMLHttpRequest tells how much of a body has gone.
 * @param {File} file
 * @param {{signal: AbortSignal, progress: (share: number) => void}} watcher
 * @returns {Promise<{upload: string, format: string}>}
 */
export function upload(file, { signal, progress }) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("PUT", `/console/api/upload?${encode({ name: file.name })}`);
    call.setRequestHeader(HEADER, token() ?? "none");
    call.responseType = "json";
    call.upload.onprogress = (event) => progress(event.loaded / Math.max(1, event.total));
    call.onload = () => (call.status === 200 ? resolve(call.response) : reject(refusal(call.status, call.response)));
    call.onerror = () => reject(new Failure({ message: "The file could not be read, or the server does not answer." }));
    call.onabort = () => reject(new Failure({ message: "The upload was cancelled.", code: "CANCELLED" }));
    signal.addEventListener("abort", () => call.abort());
    call.send(file);
  });
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  const headers = { [HEADER]: token() ?? "none" };
  const response = await fetch(`/console/api/${path}`, { ...options, headers }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) {
    throw refusal(response.status, await response.json().catch(() => null));
  }
  return response;
}

/** @param {Response} response */
async function* events(response) {
  const reader = /** @type {NonNullable<Response["body"]>} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) {
      return;
    }
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @param {number} status @param {{error?: ErrorReply, msg?: string} | null} body */
function refusal(status, body) {
  if (status === 401 && token()) {
    setToken(null);
    sessionEvents.dispatchEvent(new Event("ended"));
  }
  return new Failure(body?.error ?? { message: body?.msg ?? `The server answered with status ${status}.` });
}

function unreachable() {
  return new Failure({ message: "The server does not answer. Check that it is running." });
}

/** @param {Arguments} args */
function encode(args) {
  return new URLSearchParams(
    Object.entries(args).flatMap(([name, value]) => [value].flat().map((each) => [name, String(each)])),
  );
}
