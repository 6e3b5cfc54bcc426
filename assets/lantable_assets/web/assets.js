/** Art, fonts and sounds. All are fetched whatever is on show, so that no fetch tells a secret. */

export const FONTS = {
  regular: "400 SIZE Lantable, Scripts, sans-serif",
  bold: "700 SIZE Lantable, Scripts, sans-serif",
  display: "700 SIZE LantableDisplay, Lantable, Scripts, sans-serif",
};
const FITS = { contain: "xMidYMid meet", cover: "xMidYMid slice", stretch: "none" };

/** @type {{art: Record<string, string>, sounds: string[]}} */
let assets = { art: {}, sounds: [] };
/** @type {Map<string, string>} */
const images = new Map();
/** @type {Map<string, AudioBuffer>} */
const sounds = new Map();
/** @type {AudioContext | undefined} */
let audio;
let fetchingSounds = false;

export async function loadAssets() {
  if (assets.sounds.length) return;
  const fonts = Object.values(FONTS).map((font) =>
    document.fonts.load(font.replace("SIZE", "9px")),
  );
  const [response] = await Promise.all([fetch("assets.json"), Promise.allSettled(fonts)]);
  assets = await response.json();
}

/** The fonts that only names and chat need, unless a name has already called for them. */
export function loadScripts() {
  document.fonts.forEach((font) => font.load().catch(() => {}));
}

/**
 * @param {string} name
 * @param {string} tint  A colour to multiply the art's by, or nothing.
 * @param {keyof typeof FITS} fit
 */
export function imageUrl(name, tint, fit) {
  const key = `${name} ${tint} ${fit}`;
  let url = images.get(key);
  if (!url) {
    let svg = (assets.art[name] ?? "").replace(
      /<svg[^>]*>/,
      (tag) =>
        `${tag.slice(0, -1).replace(/ (width|height)="[^"]*"/g, "")} preserveAspectRatio="${FITS[fit]}">`,
    );
    if (tint) svg = svg.replace(/"#[0-9a-f]{6}"/gi, (colour) => multiplied(colour.slice(1), tint));
    url = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    images.set(key, url);
  }
  return url;
}

/**
 * @param {string} a
 * @param {string} b
 */
function multiplied(a, b) {
  const channels = [1, 3, 5].map((at) =>
    Math.round((parseInt(a.slice(at, at + 2), 16) * parseInt(b.slice(at, at + 2), 16)) / 255),
  );
  return `"rgb(${channels})"`;
}

/** A browser allows sound only from within a press, and takes it away again after a sleep. */
export function allowSound() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** One at a time, so that the game's own requests are not held up. */
export async function loadSounds() {
  if (fetchingSounds || !window.OfflineAudioContext) return;
  fetchingSounds = true;
  const decoder = new OfflineAudioContext(1, 1, 44100);
  try {
    for (const name of assets.sounds.filter((each) => !sounds.has(each))) {
      const response = await fetch(`sounds/${name}.wav`);
      sounds.set(name, await decoder.decodeAudioData(await response.arrayBuffer()));
    }
  } catch {
    // The rest are fetched when the page next connects.
  }
  fetchingSounds = false;
}

/**
 * @param {string} name
 * @param {number} volume
 */
export function play(name, volume) {
  const buffer = sounds.get(name);
  if (!buffer || audio?.state !== "running") return;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(new GainNode(audio, { gain: volume })).connect(audio.destination);
  source.start();
}
