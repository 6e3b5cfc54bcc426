/**
 * A real element for each spot, so that keyboards, input methods and screen readers work.
 *
 * @typedef {import("./patch.js").Item} Item
 * @typedef {{kind: string, key: number, step: number, text: string, element: HTMLElement}} Spot
 */

import { arrange, patched, placed } from "./patch.js";

export class Spots {
  /** @param {Element} parent */
  constructor(parent) {
    this.parent = parent;
    /** The number of the scene on show, which every press names. */
    this.scene = 0;
    /** @type {Spot[]} */
    this.all = [];
    /** @type {EventTarget | null} The box in which an input method is at work. */
    this.composing = null;
    /** @type {HTMLInputElement | undefined} The box that was in use when the link dropped. */
    this.draft = undefined;
  }

  /**
   * Nothing can be pressed while the link is down.
   *
   * @param {boolean} comesBack Then whoever is typing keeps their box, and the keyboard.
   */
  suspend(comesBack) {
    const active = document.activeElement;
    if (active instanceof HTMLInputElement) this.draft = active;
    this.all = [];
    arrange(this.parent, comesBack && active instanceof HTMLInputElement ? [active] : []);
  }

  /** The host may not have heard it all, or may have restarted. It waits for its box to be shown. */
  sendDraft() {
    if (!(this.draft && this.of(this.draft))) return;
    if (this.draft.value) this.draft.dispatchEvent(new Event("input", { bubbles: true }));
    this.draft = undefined;
  }

  /** @param {Item[]} patch */
  apply(patch) {
    this.all = patched(this.all, patch, (item) => this.make(item));
    arrange(
      this.parent,
      this.all.map((spot) => spot.element),
    );
  }

  /** @param {Item} item */
  make([kind, key, rect, name, classes, step, text, longest]) {
    const old = this.all.find((spot) => spot.key === key && spot.kind === kind);
    const draft = this.draft?.type === kind && this.draft?.placeholder === name && this.draft;
    const element = placed(old?.element || draft || create(kind), rect);
    element.className = classes;
    element.tabIndex = element.classList.contains("unfocusable") || !name ? -1 : 0;
    element.setAttribute("aria-label", name);
    if (element instanceof HTMLInputElement) {
      Object.assign(element, { placeholder: name, maxLength: 2 * longest, tabIndex: 0 });
    } else if (element.classList.contains("selected")) {
      element.setAttribute("aria-pressed", "true");
    } else {
      element.removeAttribute("aria-pressed");
    }
    return { kind, key, step, text, element };
  }

  /** Call it only when the host has dealt with all that was typed. */
  showTexts() {
    for (const { element, text } of this.all) {
      if (element instanceof HTMLInputElement && element !== this.composing) {
        if (element.value !== text) element.value = text;
      }
    }
  }

  /** @param {EventTarget | null} element */
  of(element) {
    return this.all.find((spot) => spot.element === element);
  }

  /**
   * The topmost spot at that place that scrolls, whatever lies over it.
   *
   * @param {MouseEvent} event
   */
  scrollerAt({ clientX, clientY }) {
    const under = document.elementsFromPoint(clientX, clientY).map((each) => this.of(each));
    return under.find((spot) => spot?.step && spot.kind !== "slider");
  }
}

/** @param {string} kind */
function create(kind) {
  if (kind === "button") return document.createElement("button");
  if (kind === "text" || kind === "password") {
    const input = document.createElement("input");
    input.dir = "auto";
    return Object.assign(input, { type: kind, autocomplete: "off", enterKeyHint: "go" });
  }
  const element = document.createElement("div");
  element.setAttribute("role", kind === "slider" ? "slider" : "group");
  return element;
}
