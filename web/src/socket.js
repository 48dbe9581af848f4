// A WebSocket to the page's server, which the game reads once a frame.

/** A hidden tab reads nothing. By this many messages the server has dropped the connection anyway. */
const MAX_QUEUED_MESSAGES = 2048;
/** On a stalled connection, further datagrams are dropped, as a network would drop them. */
const MAX_BUFFERED_BYTES = 64 << 10;

export class Socket {
  #socket;
  /** @type {Uint8Array[]} */
  #received = [];
  /** What was sent before the socket opened. @type {Uint8Array<ArrayBuffer>[]} */
  #unsent = [];

  /** @param {string} path It is taken from the page's own folder, so a proxy may serve the game under any path. */
  constructor(path) {
    const url = new URL(`.${path}`, location.href);
    url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((bytes) => this.#socket.send(bytes));
    this.#socket.onmessage = ({ data }) => {
      if (this.#received.length < MAX_QUEUED_MESSAGES) this.#received.push(new Uint8Array(data));
    };
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes A view of the game's memory, which is valid only during this call. */
  send(bytes) {
    if (this.#socket.readyState === WebSocket.CONNECTING) {
      this.#unsent.push(bytes.slice());
    } else if (this.#socket.readyState === WebSocket.OPEN && this.#socket.bufferedAmount < MAX_BUFFERED_BYTES) {
      this.#socket.send(bytes);
    }
  }

  /** The oldest message, or undefined. */
  receive() {
    return this.#received.shift();
  }

  get isClosed() {
    return this.#socket.readyState === WebSocket.CLOSED;
  }

  close() {
    this.#socket.close();
  }
}
