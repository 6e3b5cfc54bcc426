/**
 * Makes an element for each item of a scene. Time is the browser's to run, so no frames are sent.
 *
 * @typedef {import("./patch.js").Item} Item
 * @typedef {import("./patch.js").Rect} Rect
 */

import { FONTS, imageUrl } from "./assets.js";
import { arrange, patched, placed } from "./patch.js";

const SVG = "http://www.w3.org/2000/svg";
const SHADE = "linear-gradient(#0000, #00000013, #00000037)";
const KEYFRAMES = 24;

/** @type {Map<number, {w: number, h: number, element: HTMLElement}>} */
const pictures = new Map();
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** One list of items, kept as the children of an element. */
export class Layer {
  /** @param {Element} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {Element[]} */
    this.elements = [];
  }

  /** @param {Item[]} patch */
  apply(patch) {
    this.elements = patched(this.elements, patch, paint);
    arrange(this.parent, this.elements);
  }
}

/** @param {[number, number, number, Item[]]} definition */
export function definePicture([number, w, h, items]) {
  const element = div([0, 0, w, h], "picture");
  element.append(...items.map(paint));
  pictures.set(number, { w, h, element });
}

/**
 * @param {Item} item
 * @returns {HTMLElement | SVGElement}
 */
function paint([kind, ...fields]) {
  return PAINTERS[kind](...fields);
}

/** @param {Rect} rect */
function div(rect, className = "") {
  return Object.assign(placed(document.createElement("div"), rect), { className });
}

/** @type {Record<string, (...fields: any[]) => HTMLElement | SVGElement>} */
const PAINTERS = {
  box(rect, fill, radius, border, line, blur, shaded) {
    // A soft box is a solid core and its shadow, which costs WebKit far less than a filter.
    const [x, y, w, h] = rect;
    const rim = Math.max(0, Math.min(blur * 0.8, w / 2 - 1, h / 2 - 1));
    const element = div([x + rim, y + rim, w - 2 * rim, h - 2 * rim]);
    const { style } = element;
    style.background = `${shaded ? SHADE : ""} ${fill} padding-box`;
    style.borderRadius = `${Math.max(radius && 1, radius - rim)}px`;
    if (line) style.border = `${Math.max(1, line)}px solid ${border}`;
    if (blur) style.boxShadow = `0 0 ${blur * 0.85}px ${rim}px ${fill}`;
    return element;
  },

  /** The phone's own fonts draw what ours lack, squeezed if need be into the measured room. */
  text(rect, text, size, /** @type {keyof typeof FONTS} */ weight, colour) {
    const element = div(rect, "line");
    const { style } = element;
    element.textContent = text;
    style.font = FONTS[weight].replace("SIZE", `${size}px/${rect[3]}px`);
    style.color = colour;
    ruler.font = FONTS[weight].replace("SIZE", "100px");
    const width = (ruler.measureText(text).width * size) / 100;
    if (width > rect[2] + 0.5) style.transform = `scaleX(${rect[2] / width})`;
    return element;
  },

  image(rect, name, tint, fit) {
    const element = placed(new Image(), rect);
    element.alt = "";
    element.decoding = "sync";
    element.src = imageUrl(name, tint.slice(0, 7), fit);
    if (tint.length > 7) element.style.opacity = `${parseInt(tint.slice(7), 16) / 255}`;
    return element;
  },

  curve(rect, /** @type {number[]} */ shares, colour, line) {
    const element = placed(document.createElementNS(SVG, "svg"), rect);
    const path = element.appendChild(document.createElementNS(SVG, "path"));
    const points = shares.map((share, index) => share * rect[2 + (index % 2)]);
    path.setAttribute("d", `M${points.slice(0, 2)} Q${points.slice(2)}`);
    Object.assign(path.style, {
      fill: "none",
      stroke: colour,
      strokeWidth: line,
      strokeLinecap: "round",
    });
    return element;
  },

  sprite(rect, number, alpha = 255, hiddenFor = 0) {
    const element = div(rect);
    const picture = pictures.get(number);
    if (picture) {
      const copy = /** @type {HTMLElement} */ (picture.element.cloneNode(true));
      copy.style.transform = `scale(${Math.min(rect[2] / picture.w, rect[3] / picture.h)})`;
      element.append(copy);
    }
    if (alpha < 255) element.style.opacity = `${alpha / 255}`;
    if (hiddenFor > 0) element.animate({ opacity: [0, 0] }, hiddenFor);
    return element;
  },

  animation(/** @type {Item[]} */ parts, calm) {
    const element = div([0, 0, 0, 0]);
    element.setAttribute("aria-hidden", "true");
    for (const [kind, ...fields] of parts) {
      if (kind === "moment" || !calm) element.append(PAINTERS[kind](...fields, calm));
    }
    return element;
  },

  /** As `_flown` in `animation.py`. */
  flight(number, delay, duration, /** @type {Rect} */ source, /** @type {Rect} */ target, waits) {
    const [, , w, h] = source[2] > target[2] ? source : target;
    const timing = {
      delay,
      duration,
      fill: /** @type {FillMode} */ (waits ? "backwards" : "none"),
    };
    return moving(PAINTERS.sprite([0, 0, w, h], number), timing, (progress) => {
      const at = source.map((from, i) => from + (target[i] - from) * eased(progress));
      const y = at[1] - 14 * Math.sin(Math.PI * progress);
      return {
        opacity: 1,
        transform: `translate(${at[0]}px,${y}px) scale(${at[2] / w},${at[3] / h})`,
      };
    });
  },

  /** As `_popped` in `animation.py`. */
  moment(number, delay, duration, rect, rise, calm) {
    const element = PAINTERS.sprite(rect, number);
    element.classList.add("from-middle");
    return moving(element, { delay, duration }, (progress) => {
      const grown = eased((progress * duration) / 160);
      const transform = `translateY(${-rise * progress}px) scale(${0.6 + 0.4 * grown})`;
      return calm ? { opacity: 1 } : { opacity: Math.min(grown, (1 - progress) * 4), transform };
    });
  },

  countdown(line, left, urgentColour) {
    const element = paint(line);
    const until = performance.now() + left;
    const tick = () => {
      const rest = until - performance.now();
      element.textContent = rest > 0 ? `${Math.ceil(rest / 1000)}` : "";
      if (rest <= 3000) element.style.color = urgentColour;
      if (rest > 0) setTimeout(() => element.isConnected && tick(), (rest % 1000) + 5);
    };
    tick();
    return element;
  },

  timebar(box, left, whole) {
    const element = paint(box);
    element.classList.add("from-middle");
    const timing = { delay: left - whole, duration: whole, fill: /** @type {const} */ ("both") };
    element.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, timing);
    return element;
  },
};

/** @param {number} progress */
function eased(progress) {
  return 1 - (1 - Math.min(progress, 1)) ** 3;
}

/**
 * Shows the element only while it moves.
 *
 * @param {HTMLElement | SVGElement} element
 * @param {KeyframeAnimationOptions} timing
 * @param {(progress: number) => Keyframe} at
 */
function moving(element, timing, at) {
  const keyframes = Array.from({ length: KEYFRAMES + 1 }, (_, step) => at(step / KEYFRAMES));
  element.style.opacity = "0";
  element.animate(keyframes, timing).onfinish = () => element.remove();
  return element;
}
