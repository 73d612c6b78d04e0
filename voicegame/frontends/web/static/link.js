// The line to the game: gets a pass, listens, and finds its way back after a sleep.
const FULL = 503;
const CONNECT_MS = 8000;
const RETRY_MS = 1500;
const RETRY_AFTER_END_MS = 5000;

export class Link {
  #role; #on; #socket; #retry; #waiting;
  #ended = false;
  #entering = false;

  // `on` has scene(scene), problem(text), locked(text) and lost().
  constructor(role, on) {
    this.#role = role;
    this.#on = on;
    // A phone that wakes may hold a connection that looks open and is dead.
    const wake = () => this.#socket && !document.hidden && this.enter();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  async enter(code = "") {
    if (this.#entering) return;
    this.#entering = true;
    clearTimeout(this.#retry);
    const old = this.#socket;
    this.#socket = null;
    old?.close();
    try {
      const reply = await fetch("/enter", { method: "POST", body: code, signal: AbortSignal.timeout?.(CONNECT_MS) });
      if (reply.ok) this.#listen();
      else if (reply.status === FULL) {
        this.#on.problem(await reply.text());
        this.#again(code);
      } else this.#on.locked(code ? await reply.text() : "");
    } catch {
      this.#again(code);
    } finally {
      this.#entering = false;
    }
  }

  send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  #listen() {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/live/${this.#role}`));
    // Safari can leave a connection to a bare address hanging for ever.
    setTimeout(() => socket.readyState === WebSocket.CONNECTING && socket.close(), CONNECT_MS);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.problem) return this.#on.problem(message.problem);
      this.#ended = message.ended;
      // A slow phone skips to the latest scene. Pictures come only once, so they are carried along.
      if (!this.#waiting) setTimeout(() => this.#show());
      this.#waiting = { pictures: this.#waiting?.pictures, ...message };
    };
    socket.onclose = () => socket === this.#socket && this.#again();
  }

  #show() {
    const scene = this.#waiting;
    this.#waiting = null;
    if (scene) this.#on.scene(scene);
  }

  #again(code = "") {
    this.#show();
    if (!this.#ended) this.#on.lost();
    this.#retry = setTimeout(() => this.enter(code), this.#ended ? RETRY_AFTER_END_MS : RETRY_MS);
  }
}
