/**
 * The page's line to the host: a hello, a stream of frames, and input by POST. It mends itself.
 *
 * @typedef {Record<string, any>} Frame
 * @typedef {object} Listener
 * @property {() => Promise<object>} hello  What to say when connecting.
 * @property {(frame: Frame) => void} frame
 * @property {(why: string) => void} stopped  Names a text, or is empty once all is well.
 */

const SILENCE_MS = 5000;
const RETRY_MS = 700;
const MOST_EVENTS = 8;
/** No more than the host allows, however fast a wheel or a slider goes. */
const LEAST_GAP_MS = 40;
const MERGED = ["hover", "slide", "resize", "type", "scroll"];

export class Link {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** How many events this connection has been given. A frame says how many are done. */
    this.given = 0;
    /** @type {Frame[]} */
    this.queue = [];
    this.ticket = "";
    this.posting = false;
    this.timer = 0;
    this.heardAt = 0;
    this.attempt = new AbortController();
  }

  async connect() {
    this.hangUp();
    this.expectNews();
    const { signal } = this.attempt;
    try {
      const body = JSON.stringify(await this.listener.hello());
      const response = await fetch("hello", { method: "POST", body, signal });
      if (response.status === 400) return this.stop("damaged");
      const { ticket, ...frame } = await response.json();
      this.listener.frame(frame);
      if (!response.ok) return this.stop(response.status === 403 ? "wrong_link" : "busy");
      const stream = new EventSource(`frames?ticket=${ticket}`);
      signal.addEventListener("abort", () => stream.close());
      stream.onerror = () => this.stop("");
      stream.onmessage = ({ data }) => this.receive(JSON.parse(data), ticket);
    } catch {
      if (!signal.aborted) this.stop("");
    }
  }

  hangUp() {
    clearTimeout(this.timer);
    this.attempt.abort();
    this.attempt = new AbortController();
    Object.assign(this, { ticket: "", given: 0, queue: [], posting: false });
  }

  /** Whether frames are arriving. */
  get alive() {
    return this.ticket !== "" && Date.now() - this.heardAt < SILENCE_MS;
  }

  /** @param {Frame} event */
  send(event) {
    if (!this.ticket) return;
    const last = this.queue[this.queue.length - 1];
    if (last?.do === event.do && last.spot === event.spot && MERGED.includes(event.do)) {
      if (event.steps) event.steps = Math.max(-200, Math.min(200, event.steps + last.steps));
      Object.assign(last, event);
    } else {
      this.queue.push(event);
      this.given += 1;
    }
    queueMicrotask(() => this.queue.length && this.post());
  }

  /** One request at a time, so that events arrive in order. */
  async post() {
    if (this.posting) return;
    this.posting = true;
    const { signal } = this.attempt;
    const events = this.queue.splice(0, MOST_EVENTS);
    try {
      const body = JSON.stringify({ ticket: this.ticket, events });
      // Without its ticket the stream is ending, and its last frame says why.
      const response = await fetch("input", { method: "POST", body, signal });
      if (!response.ok && response.status !== 403) throw new Error(response.statusText);
      if (events.length && events.every((event) => MERGED.includes(event.do))) {
        await this.rest();
      }
    } catch {
      if (!signal.aborted) this.stop("");
    }
    if (signal.aborted) return;
    this.posting = false;
    if (this.queue.length) this.post();
  }

  /** Waits out the gap between streamed events, unless a press comes. */
  async rest() {
    for (let waited = 0; waited < LEAST_GAP_MS; waited += 5) {
      if (this.queue.some((event) => !MERGED.includes(event.do))) return;
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }

  /**
   * @param {Frame} frame
   * @param {string} ticket
   */
  receive(frame, ticket) {
    if ("end" in frame) return this.stop(frame.end);
    this.expectNews();
    this.heardAt = Date.now();
    if (frame.view && !this.ticket) {
      this.ticket = ticket;
      this.listener.stopped("");
    }
    if (frame.ping) this.post();
    else this.listener.frame(frame);
  }

  expectNews() {
    clearTimeout(this.timer);
    // The first hello waits for the art, which may take longer than a ping.
    this.timer = setTimeout(() => this.stop(""), this.heardAt ? SILENCE_MS : 4 * SILENCE_MS);
  }

  /** @param {string} why */
  stop(why) {
    this.hangUp();
    if (["", "busy", "damaged", "host_left", "moved"].includes(why)) {
      this.timer = setTimeout(() => this.connect(), why ? 3 * RETRY_MS : RETRY_MS);
    }
    this.listener.stopped(why || "reconnecting");
  }
}
