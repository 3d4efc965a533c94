// A card's sounds, and saying a text, with the server's voice or the device's own.
let page;
let heard = new Set();
let latest = [];
// What is being said, or was when it was paused.
let saying;
let saidAtOnce;

const voiceFor = (language) => {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const fitting = voices.filter((voice) => voice.lang.toLowerCase().split(/[-_]/)[0] === language.split("-")[0]);
  return fitting.find((voice) => voice.localService && voice.default) ?? fitting.find((voice) => voice.localService) ?? fitting[0];
};

export function enableSound(root) {
  for (const button of root.querySelectorAll("button[data-speak], [data-speak] button")) button.hidden = false;
  for (const button of root.querySelectorAll("[data-replay]")) button.hidden = !root.querySelector("audio, video");
}

export function stopSound() {
  hush();
  for (const player of document.querySelectorAll("audio, video")) {
    player.onended = null;
    player.pause();
  }
}

function playInOrder([first, ...rest]) {
  if (!first) return;
  first.currentTime = 0;
  first.onended = () => {
    first.onended = null;
    playInOrder(rest);
  };
  // A browser may refuse until the page has been touched. The player's own button still works.
  first.play().catch(() => {});
}

// Each sound plays once, when its side first shows.
export function play(form) {
  if (form?.dataset.page !== page) [page, heard] = [form?.dataset.page, new Set()];
  const players = [...(form?.querySelectorAll("audio, video") ?? [])];
  const fresh = players.filter((player) => !heard.has(player.src));
  latest = fresh.length ? fresh : players;
  for (const player of fresh) heard.add(player.src);
  playInOrder(fresh);
}

function hush() {
  saying?.cut.abort();
  saying?.button.removeAttribute("aria-pressed");
}

function utter(text, voice, slowly, signal) {
  return new Promise((resolve, reject) => {
    const settings = { voice, lang: voice.lang, rate: slowly ? 0.65 : 1, onend: resolve, onerror: reject };
    signal.onabort = () => speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), settings));
  });
}

function sound(audio, signal) {
  return new Promise((resolve, reject) => {
    audio.onended = resolve;
    signal.onabort = () => audio.pause();
    audio.play().catch(reject);
  });
}

// Asked again for a text of several sentences, it pauses, or goes on from the sentence that it had reached.
async function say(button) {
  const { speak, language } = button.closest("[data-speak]").dataset;
  const resumed = saying?.speak === speak && saying.count > 2 ? saying : null;
  const pauses = resumed && button.hasAttribute("aria-pressed");
  stopSound();
  if (pauses) return;
  const now = (saying = { speak, button, place: resumed?.place ?? 0, cut: new AbortController() });
  const [voice, slowly, signal] = [voiceFor(language), button.dataset.slowly ?? "", now.cut.signal];
  const text = new TextDecoder().decode(Uint8Array.from(atob(speak), (byte) => byte.charCodeAt(0)));
  const tell = (detail) => document.dispatchEvent(new CustomEvent("silence", { detail }));
  button.setAttribute("aria-pressed", "true");
  try {
    const body = new URLSearchParams({ text, slowly, has_voice: voice ? "1" : "" });
    const { pieces, lack } = await (await fetch("/sound", { method: "POST", body, signal })).json();
    if (lack) tell(lack);
    const load = (piece) => piece?.address && (piece.audio ??= new Audio(piece.address));
    for (now.count = pieces.length; now.place < now.count && !signal.aborted; now.place++) {
      const piece = pieces[now.place];
      // The next sentence is made while this one is heard.
      load(piece)?.addEventListener("playing", () => load(pieces[now.place + 1]));
      await (piece.audio ? sound(piece.audio, signal) : utter(piece.text, voice, slowly, signal));
      if (signal.aborted) return;
    }
  } catch (error) {
    // A browser may refuse until the page has been touched, and then the button works.
    const isRefused = error.name === "NotAllowedError" || error.error === "not-allowed";
    if (!signal.aborted && !isRefused) tell(document.body.dataset.silent);
  }
  if (signal.aborted) return;
  hush();
  saying = null;
}

export function speakAtOnce(root) {
  const button = root.querySelector("[data-at-once] button");
  if (button && !button.offsetParent) return;
  const what = button && `${root.querySelector("[data-page]")?.dataset.page} ${button.parentElement.dataset.speak}`;
  if (button && what !== saidAtOnce) say(button);
  saidAtOnce = what;
}

document.addEventListener("click", (event) => {
  const speaker = event.target.closest("button[data-speak], [data-speak] button");
  if (speaker) {
    say(speaker);
  } else if (event.target.closest("[data-replay]")) {
    stopSound();
    playInOrder(latest);
  }
});

// Some browsers list their voices only once they have been asked.
window.speechSynthesis?.getVoices();
