/** Shows the scenes that the host draws for this browser. It knows no game. */

import { allowSound, loadAssets, loadScripts, loadSounds, play } from "./assets.js";
import { listen } from "./input.js";
import { Link } from "./link.js";
import { remember, remembered, repairMemory } from "./memory.js";
import { definePicture, Layer } from "./paint.js";
import { Spots } from "./spots.js";

const NOTICE_DELAY_MS = 1500;
const EXTRAS_DELAY_MS = 1000;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const stage = byId("stage");
const notice = byId("notice");
const scene = new Layer(byId("scene"));
const overlay = new Layer(byId("overlay"));
const spots = new Spots(byId("spots"));
const byTouch = matchMedia("(pointer: coarse)");

/** @type {Record<string, string>} */
let texts = {};
let stoppedFor = "";
let noticeTimer = 0;
let done = 0;
let holding = false;
/** How many events the host must have done to know that a finger or a key has let go. */
let letGo = 0;
let size = measure();

function measure() {
  const { clientWidth, clientHeight } = document.body;
  return [clientWidth, clientHeight].map((side) => Math.min(10000, Math.max(100, side)));
}

async function hello() {
  await loadAssets();
  size = measure();
  return {
    ...remembered(),
    size,
    languages: navigator.languages.slice(0, 16),
    calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
}

/** @param {import("./link.js").Frame} frame */
function show(frame) {
  if (frame.language) document.documentElement.lang = frame.language;
  texts = frame.texts ?? texts;
  done = frame.done ?? done;
  // A new connection counts from 0, and holds nothing.
  if (frame.done === 0 || frame.done >= letGo) stage.classList.remove("held");
  if (frame.title) {
    document.title = frame.title;
    if (frame.title !== "Lantable" && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(80);
  }
  if (frame.view) {
    const [w, h, scale] = frame.view;
    stage.style.cssText = `width:${w / scale}px;height:${h / scale}px;transform:scale(${scale})`;
  }
  frame.pictures?.forEach(definePicture);
  if (frame.nodes) scene.apply(frame.nodes);
  if (frame.overlay) overlay.apply(frame.overlay);
  spots.scene = frame.scene ?? spots.scene;
  if (frame.spots) spots.apply(frame.spots);
  if (frame.spots) spots.sendDraft();
  if (done === link.given) spots.showTexts();
  const focused = spots.all.find((spot) => spot.key === frame.focus)?.element;
  // On a phone the focus would bring up the keyboard unasked.
  if (!(byTouch.matches && focused instanceof HTMLInputElement)) focused?.focus();
  for (const [name, volume] of frame.sounds ?? []) play(name, volume);
  if (frame.memory) remember(frame.memory);
  if (frame.memory?.joined) setTimeout(() => loadSounds().then(loadScripts), EXTRAS_DELAY_MS);
}

/** @param {string} why */
function stopped(why) {
  if (why === "damaged") repairMemory();
  const explained = ["host_left", "moved"].includes(stoppedFor);
  if (why === stoppedFor || (why === "reconnecting" && explained)) return;
  stoppedFor = why;
  clearTimeout(noticeTimer);
  if (why) spots.suspend(["reconnecting", "host_left", "busy"].includes(why));
  if (why && holding) report({ do: "release" });
  // A short drop mends itself before it is worth a word.
  noticeTimer = setTimeout(showNotice, why === "reconnecting" ? NOTICE_DELAY_MS : 0);
}

function showNotice() {
  notice.textContent = texts[stoppedFor] ?? "…";
  notice.hidden = !stoppedFor;
  document.body.classList.toggle("stopped", !["", "closed"].includes(stoppedFor));
  if (stoppedFor === "elsewhere") {
    const button = notice.appendChild(document.createElement("button"));
    button.textContent = texts.play_here;
    button.onclick = () => link.connect();
  }
}

/**
 * Only the host can draw a held secret away, so the picture goes dark if it does not answer.
 *
 * @param {{do: string} & Record<string, unknown>} event
 */
function report(event) {
  link.send(event);
  if ((event.do === "release" && holding) || (event.do === "key" && !event.down)) {
    letGo = link.given;
    stage.classList.add("held");
  }
  if (["hold", "release", "key"].includes(event.do)) holding = event.do === "hold" || !!event.down;
}

function resize() {
  const [w, h] = measure();
  // A keyboard that takes half of the screen has not turned the phone on its side.
  const typing = byTouch.matches && document.activeElement instanceof HTMLInputElement;
  if (w !== size[0] || (h !== size[1] && !typing)) {
    size = [w, h];
    link.send({ do: "resize", size });
  }
}

function wake() {
  const over = ["closed", "wrong_link"].includes(stoppedFor);
  if (!document.hidden && !link.alive && !over) link.connect();
}

const link = new Link({ hello, frame: show, stopped });
listen(stage, spots, report);
for (const press of ["pointerup", "touchend", "keydown"]) addEventListener(press, allowSound);
addEventListener("resize", resize);
addEventListener("focusout", () => setTimeout(resize, 300));
addEventListener("hashchange", () => location.reload());
addEventListener("online", () => stoppedFor === "reconnecting" && wake());
addEventListener("pageshow", (event) => event.persisted && wake());
document.addEventListener("visibilitychange", () => {
  // A phone is about to freeze the page. A laptop's hidden tab can still call its player.
  if (document.hidden && byTouch.matches) link.hangUp();
  wake();
});
link.connect();
