/** What the browser keeps between visits: a seat at each table, and the player's settings. */

// As `plain_secret` in `address.py`, so that every way to type the link finds the same seat.
const secret = location.hash
  .slice(1, 40)
  .toUpperCase()
  .replace(/-|%20/g, "")
  .replace(/[OIL]/g, (letter) => (letter === "O" ? "0" : "1"));
const seatKey = `seat ${secret}`;

/** The part of a hello that says who this is. A first visit makes the seat's token. */
export function remembered() {
  const { token = newToken(), ...seat } = recall(seatKey) ?? {};
  keep(seatKey, { token, ...seat });
  return { secret, token, memory: { ...seat, settings: recall("settings") ?? {} } };
}

/** @param {Record<string, any>} memory */
export function remember({ settings, ...seat }) {
  keep("settings", settings);
  keep(seatKey, { ...recall(seatKey), ...seat });
}

/** For when the host cannot read it. A valid token stays, since it is the seat. */
export function repairMemory() {
  const { token, joined, watching } = recall(seatKey) ?? {};
  const valid = typeof token === "string" && /^[\da-f]{64}$/.test(token);
  keep("settings", {});
  keep(seatKey, valid ? { token, joined: !!joined, watching: !!watching } : {});
}

/** @type {Map<string, any>} Stands in where the browser allows no storage. */
const unstored = new Map();

/** @param {string} key */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? unstored.get(key);
  } catch {
    return unstored.get(key);
  }
}

/** @type {(key: string, value: object) => void} */
function keep(key, value) {
  unstored.set(key, value);
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The seat then lasts as long as this page does.
  }
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
