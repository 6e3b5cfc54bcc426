/**
 * Lists that the host sends as patches, and keeping an element's children in step with one.
 *
 * @typedef {any[]} Item  A kind, then that kind's fields, as `scenes.py` writes them.
 * @typedef {[number, number, number, number]} Rect
 */

/**
 * @template T
 * @param {T[]} before
 * @param {Item[]} patch  `[start, count]` copies from `before`, and anything else is new.
 * @param {(item: Item) => T} make
 * @returns {T[]}
 */
export function patched(before, patch, make) {
  return patch.flatMap((item) =>
    typeof item[0] === "number" ? before.slice(item[0], item[0] + item[1]) : [make(item)],
  );
}

/**
 * Moves as little as it can, and never the element with the focus, which would lose it.
 *
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) {
    if (!kept.has(child)) child.remove();
  }
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next || (child === document.activeElement && next)) {
      next = child.nextElementSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Rect} rect
 * @returns {E}
 */
export function placed(element, [x, y, w, h]) {
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${w}px`,
    height: `${h}px`,
  });
  return element;
}
