import { get, post, setToken, token } from "./api.js";
import { fill, h } from "./dom.js";
import { button, field, problem } from "./ui/parts.js";

/** @import { Session } from "./api.js" */

const TABS = new BroadcastChannel("tarn");
const SIBLING_WAIT = 250;

/** The tab's session: its own, else a branch of another tab's, else that of the login form. @returns {Promise<Session>} */
export async function logIn() {
  if (!token()) {
    setToken(await siblingsToken());
  }
  const known = token() ? await get("session").catch(() => null) : null;
  const session = /** @type {Session} */ (known ?? (await askPassword()));
  TABS.onmessage = ({ data }) => {
    if (data === "wanted" && token()) {
      TABS.postMessage({ token: token() });
    } else if (data === "logout") {
      leave();
    }
  };
  return session;
}

/** Ends the session of every tab. */
export function logOut() {
  TABS.postMessage("logout");
  leave();
}

async function leave() {
  await post("logout").catch(() => {});
  sessionStorage.clear();
  location.replace("/");
}

/** @returns {Promise<string | null>} */
async function siblingsToken() {
  setToken(
    await new Promise((resolve) => {
      TABS.onmessage = ({ data }) => data.token && resolve(data.token);
      TABS.postMessage("wanted");
      setTimeout(() => resolve(null), SIBLING_WAIT);
    }),
  );
  /** @type {{token: string} | null} */
  const branch = token() ? await /** @type {Promise<{token: string}>} */ (post("branch")).catch(() => null) : null;
  return branch?.token ?? null;
}

/** @returns {Promise<Session>} */
function askPassword() {
  const user = h("input", {
    name: "user",
    value: "root",
    autocomplete: "username",
    autocapitalize: "off",
    required: true,
  });
  const password = h("input", { name: "password", type: "password", autocomplete: "current-password" });
  const outcome = h("div");
  return new Promise((resolve) => {
    /** @param {SubmitEvent} event */
    const submit = async (event) => {
      event.preventDefault();
      try {
        /** @type {{token: string}} */
        const reply = await post("login", { user: user.value, password: password.value });
        setToken(reply.token);
        resolve(await get("session"));
      } catch (failure) {
        fill(outcome, problem(failure));
        password.select();
      }
    };
    const form = h(
      "form",
      { class: "login card", onsubmit: submit },
      h("img", { src: "/console/icon.svg", alt: "", width: 44, height: 44 }),
      h("h1", {}, "Log in to Tarn"),
      h("p", { class: "muted" }, "With the same user and password as in SQL."),
      field("User", user),
      field("Password", password),
      outcome,
      button("Log in", { type: "submit", class: "primary" }),
    );
    fill(document.body, h("main", { class: "centered" }, form));
    password.focus();
  });
}
