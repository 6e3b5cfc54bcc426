/**
 * Reports fingers, the mouse, keys and typing. What they do is the host's to decide.
 *
 * @typedef {import("./spots.js").Spot} Spot
 * @typedef {import("./spots.js").Spots} Spots
 * @typedef {(event: {do: string} & Record<string, unknown>) => void} Send
 */

const LONG_PRESS_MS = 400;
const SLOP = 10;
const NAMED_KEYS = /^(Enter| |Tab|Backspace|Arrow\w+|Page\w+)$/;

/**
 * @param {HTMLElement} stage
 * @param {Spots} spots
 * @param {Send} send
 */
export function listen(stage, spots, send) {
  listenToPointer(stage, spots, send);
  listenToTyping(stage, spots, send);
  listenToKeys(spots, send);
  listenToBack(stage, send);
}

/**
 * The browser's Back closes what is on top, as Esc does. Twice with no press between, it leaves.
 *
 * @param {HTMLElement} stage
 * @param {Send} send
 */
function listenToBack(stage, send) {
  // A browser skips over any entry in its history that was not made within a press.
  stage.addEventListener("pointerup", () => history.state || history.pushState("playing", ""));
  addEventListener("popstate", ({ state }) => state || send({ do: "back" }));
}

/**
 * @param {HTMLElement} stage
 * @param {Spots} spots
 * @param {Send} send
 */
function listenToPointer(stage, spots, send) {
  /**
   * @type {{spot?: Spot, scroller?: Spot, scene: number, x: number, y: number, timer: number,
   *   is: "tap" | "hold" | "drag"} | undefined}
   */
  let press;
  /**
   * A second finger, while the first holds. That is how a guess is noted with secrets hidden.
   *
   * @type {{spot?: Spot, scene: number, time: number} | undefined}
   */
  let second;
  /** @type {EventTarget | null} */
  let hovered = null;
  let releasedAt = -Infinity;
  let wheeled = 0;

  /** @type {(what: string, spot: Spot, scene: number, more?: object) => void} */
  const on = (what, spot, scene, more) => send({ do: what, spot: spot.key, scene, ...more });
  /** @type {(spot: Spot, scene: number, event: Event) => void} */
  const tap = (spot, scene, { timeStamp }) =>
    on("tap", spot, scene, { time: Math.round(performance.timeOrigin + timeStamp) / 1000 });
  const scale = () => stage.getBoundingClientRect().width / stage.offsetWidth;
  /** @param {MouseEvent} event */
  const hover = (event) => {
    hovered = event.target;
    send({ do: "hover", at: [Math.max(0, event.clientX), Math.max(0, event.clientY)] });
  };
  /** @type {(spot: Spot, event: MouseEvent) => void} */
  const slide = (spot, { clientX }) => {
    const { left, width } = spot.element.getBoundingClientRect();
    on("slide", spot, spots.scene, { share: Math.min(1, Math.max(0, (clientX - left) / width)) });
  };
  const finish = () => {
    clearTimeout(press?.timer);
    press?.spot?.element.classList.remove("pressed");
    if (press?.is === "hold") send({ do: "release" });
    press = second = undefined;
  };

  stage.addEventListener("pointerdown", (event) => {
    if (press?.is === "hold" && !event.isPrimary) {
      second = { spot: spots.of(event.target), scene: spots.scene, time: event.timeStamp };
      return;
    }
    finish();
    if (event.button === 2 && event.pointerType === "mouse") send({ do: "back" });
    if (event.button || !event.isPrimary || event.target instanceof HTMLInputElement) return;
    const spot = spots.of(event.target);
    const timer = setTimeout(() => {
      if (!press || !spot || spot.kind === "slider") return;
      press.is = "hold";
      on("hold", spot, spots.scene);
    }, LONG_PRESS_MS);
    const scroller = spots.scrollerAt(event);
    press = {
      spot,
      scroller,
      scene: spots.scene,
      x: event.clientX,
      y: event.clientY,
      timer,
      is: "tap",
    };
    if (spot?.kind === "button") spot.element.classList.add("pressed");
    if (spot?.kind === "slider") slide(spot, event);
    if (!spot) send({ do: "release" });
  });

  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.target !== hovered) hover(event);
    if (!press || !event.isPrimary) return;
    if (press.spot?.kind === "slider") return slide(press.spot, event);
    if (press.is === "tap" && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLOP) {
      press.is = "drag";
      clearTimeout(press.timer);
      // Dragging a card picks it, and letting go over a target picks that.
      if (press.spot?.element.matches(".drags:not(.selected)")) tap(press.spot, press.scene, event);
    }
    if (press.is === "drag" && press.scroller) {
      const step = press.scroller.step * scale();
      const steps = Math.trunc((press.y - event.clientY) / step);
      press.y -= steps * step;
      if (steps) on("scroll", press.scroller, spots.scene, { steps });
    }
  });

  addEventListener("pointerup", (event) => {
    if (!press) return;
    const { spot, scene, is, scroller } = press;
    const mouse = event.pointerType === "mouse";
    const over = spots.of(document.elementFromPoint(event.clientX, event.clientY));
    releasedAt = event.timeStamp;
    if (is === "hold" && !event.isPrimary) {
      // It may be only the hand that grips the phone, so it must be brief, and makes no move.
      if (!second || event.timeStamp - second.time > LONG_PRESS_MS) return;
      const allowed = over?.kind === "button" && !over.element.matches(".wanted");
      if (allowed && second.spot?.key === over.key) tap(over, second.scene, event);
      return;
    }
    finish();
    if (!spot || spot.kind === "slider" || (is === "drag" && scroller)) return;
    const same = over?.key === spot.key;
    if (is === "drag" && spot.element.matches(".drags")) {
      if (same || over?.kind !== "button") return;
      hover(event);
      tap(over, spots.scene, event);
    } else if (is === "tap" || (same && (mouse || is === "drag"))) {
      // A finger's first tap only previews where hovering would.
      if (mouse) hover(event);
      tap(spot, scene, event);
    }
    hovered = null;
  });
  addEventListener("pointercancel", finish);
  addEventListener("blur", finish);

  // A click with no press before it comes from a screen reader or a switch.
  stage.addEventListener("click", (event) => {
    const spot = spots.of(event.target);
    const echo = event.detail > 0 && event.timeStamp - releasedAt < 1000;
    if (spot?.kind === "button" && !echo) tap(spot, spots.scene, event);
  });
  stage.addEventListener("contextmenu", (event) => {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  });
  stage.addEventListener(
    "wheel",
    (event) => {
      const spot = spots.scrollerAt(event);
      if (!spot) return;
      wheeled += event.deltaMode ? event.deltaY : event.deltaY / (spot.step * scale() * 2);
      const steps = Math.max(-50, Math.min(50, Math.trunc(wheeled)));
      wheeled %= 1;
      if (steps) on("scroll", spot, spots.scene, { steps });
    },
    { passive: true },
  );
}

/**
 * @param {HTMLElement} stage
 * @param {Spots} spots
 * @param {Send} send
 */
function listenToTyping(stage, spots, send) {
  /** @type {(what: string, event: Event) => void} */
  const report = (what, { target }) => {
    const spot = spots.of(target);
    if (!spot || !(target instanceof HTMLInputElement)) return;
    // Half of a pair cannot be sent as text.
    const text = target.value.replace(/\p{Surrogate}/gu, "");
    send({ do: what, spot: spot.key, scene: spots.scene, ...(what === "type" && { text }) });
  };
  // Android's keyboards compose every word, so the host hears the text as it goes.
  stage.addEventListener("input", (event) => report("type", event));
  stage.addEventListener("focusin", (event) => report("type", event));
  stage.addEventListener("focusout", (event) => report("blur", event));
  stage.addEventListener("compositionstart", (event) => (spots.composing = event.target));
  stage.addEventListener("compositionend", (event) => {
    spots.composing = null;
    report("type", event);
  });
  stage.addEventListener("keydown", (event) => {
    // The Enter that picks a candidate is the input method's. Safari marks it only by the 229.
    if (event.isComposing || event.keyCode === 229 || event.repeat) return;
    if (event.key === "Enter") report("submit", event);
  });
}

/**
 * @param {Spots} spots
 * @param {Send} send
 */
function listenToKeys(spots, send) {
  /** @param {KeyboardEvent} event */
  const report = (event) => {
    const { target, key, code } = event;
    const down = event.type === "keydown";
    if (target instanceof HTMLInputElement) {
      if (key === "Escape" && !event.isComposing) target.blur();
      if (down && (key !== "Tab" || event.isComposing)) return;
    }
    if (down && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (!spots.all.length) return;
    if (key === "Escape" && down && !event.repeat) return send({ do: "back" });
    // On a keyboard with no Latin letters, a key counts by where it is.
    const letter = /^[a-z\d]$/i.test(key) ? key : /^(?:Key|Digit)(.)$/.exec(code)?.[1];
    const name = NAMED_KEYS.test(key) ? key : letter?.toLowerCase();
    if (!name || !(down || held.has(name))) return;
    event.preventDefault();
    if (event.repeat && !/^(Arrow|Page)/.test(name)) return;
    held[down ? "add" : "delete"](name);
    const spot = spots.of(target)?.key ?? 0;
    send({ do: "key", spot, scene: spots.scene, key: name, down, shift: event.shiftKey });
  };
  /** @type {Set<string>} */
  const held = new Set();
  addEventListener("keydown", report);
  addEventListener("keyup", report);
}
