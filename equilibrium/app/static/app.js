// The local app's conveniences. Its pages and forms work without them.

const POLL_MILLISECONDS = 300;
const FAILURES_TO_MENTION = 3; // polls in a row. The page goes on asking even then
const LONGEST_KEPT = 2e6; // characters of pasted text

/** Take in the parts of a page that differ from this one's. @param {string} html */
function refresh(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement?.id;
  for (const open of document.querySelectorAll("details[id][open]")) {
    fresh.getElementById(open.id)?.setAttribute("open", "");
  }
  for (const part of document.querySelectorAll("[data-live]")) {
    const news = fresh.getElementById(part.id);
    if (news && news.innerHTML !== part.innerHTML) part.replaceChildren(...news.childNodes);
  }
  // The questions are only shown or hidden, so that they keep their answers and their files.
  const asking = fresh.getElementById("asking");
  document.getElementById("asking")?.toggleAttribute("hidden", asking?.hasAttribute("hidden"));
  if (!document.querySelector("[name=who]:checked:enabled")) {
    /** @type {HTMLElement | null} */ (document.querySelector("[name=who]"))?.click();
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Whichever source was touched last is the one that is chosen. @param {HTMLFormElement} form */
function followSources(form) {
  const pasted = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const source = /** @type {RadioNodeList} */ (form.elements.namedItem("source"));
  pasted.value ||= sessionStorage.getItem("pasted") ?? "";
  form.addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (value && ["pasted", "file", "bundled"].includes(name)) source.value = name;
    if (name === "pasted") sessionStorage.setItem("pasted", value.slice(0, LONGEST_KEPT));
  });
}

/** A change to any control reads the file again. @param {HTMLElement} reading */
function followControls(reading) {
  let latest = 0;
  /** @param {HTMLFormElement} form @param {HTMLElement | null} button */
  const send = async (form, button = null) => {
    const own = ++latest;
    reading.setAttribute("aria-busy", "true");
    const request = fetch(form.action, { method: "POST", body: new FormData(form, button) });
    const reply = await request.catch(() => undefined);
    if (!reply?.ok) return HTMLFormElement.prototype.submit.call(form); // which shows what is wrong
    const html = await reply.text();
    if (own !== latest) return;
    refresh(html);
    reading.removeAttribute("aria-busy");
  };
  reading.addEventListener("change", () =>
    send(/** @type {HTMLFormElement} */ (document.getElementById("controls"))),
  );
  const editing = document.getElementById("editing");
  const ask = /** @type {HTMLButtonElement} */ (document.getElementById("submit"));
  editing?.addEventListener("input", () =>
    ask.setCustomValidity("You have edited the words. Press “Read them again” first."),
  );
  editing?.addEventListener("submit", () => ask.setCustomValidity(""));
  for (const part of [reading, editing]) {
    part?.addEventListener("submit", (event) => {
      event.preventDefault();
      send(/** @type {HTMLFormElement} */ (event.target), event.submitter);
    });
  }
}

/** Keep a job's page up to date until the job is over. */
async function followJob() {
  let failures = 0;
  while (document.querySelector("[data-running]")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS * (1 + failures)));
    try {
      const reply = await fetch(location.href);
      if (reply.status === 404) return location.reload();
      if (!reply.ok) throw new Error(reply.statusText);
      refresh(await reply.text());
      failures = 0;
    } catch {
      failures = Math.min(failures + 1, FAILURES_TO_MENTION);
      if (failures === FAILURES_TO_MENTION) {
        const news = "The app does not answer. If it was closed, start it again.";
        document.getElementById("status")?.replaceChildren(news);
      }
    }
  }
}

const sources = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=source]"))
  ?.form;
const reading = document.getElementById("reading");
if (sources) followSources(sources);
if (reading) followControls(reading);
await followJob();

export {};
