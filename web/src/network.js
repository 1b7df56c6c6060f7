// WebSockets for `net::Browser`, and downloads for `platform::http`.

import { readBody } from "./download.js";
import { causeOf } from "./problems.js";
import { forget } from "./program.js";

/** The first byte of a message about a socket. */
const OPENED = 0;
const RECEIVED = 1;
const CLOSED = 2;

/** @type {Map<string, WebSocket>} */
const sockets = new Map();
/** @type {Map<string, AbortController>} */
const fetches = new Map();

/** @type {Record<string, import("./program.js").TopicHandler>} */
export const networkTopics = {
  socket({ text, number, reply }) {
    try {
      const socket = new WebSocket(text);
      sockets.set(number, socket);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => reply(Uint8Array.of(OPENED));
      socket.onclose = () => reply(Uint8Array.of(CLOSED));
      socket.onmessage = ({ data }) => {
        const bytes = new Uint8Array(typeof data === "string" ? 0 : data);
        const message = new Uint8Array(1 + bytes.length).fill(RECEIVED);
        message.set(bytes, 1);
        reply(message);
      };
    } catch {
      reply(Uint8Array.of(CLOSED));
    }
  },
  "socket-send"({ bytes, number }) {
    const socket = sockets.get(number);
    if (socket?.readyState === WebSocket.OPEN) socket.send(bytes);
  },
  "socket-close"({ number }) {
    const socket = sockets.get(number);
    if (socket) Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
    sockets.delete(number);
    forget(`socket ${number}`);
  },

  async fetch({ text, number, reply }) {
    const [maxBytes, url] = text.split(" ");
    const controller = new AbortController();
    fetches.set(number, controller);
    const { signal } = controller;
    let problem = "it cannot be reached, or its server does not allow this page to read it (CORS)";
    try {
      const response = await fetch(url, { signal, credentials: "omit" });
      problem = response.ok ? "" : `the server answered ${response.status}`;
      if (problem) throw new Error(problem);
      const body = await readBody(response, (length) => {
        if (length <= Number(maxBytes)) return;
        problem = `it is larger than ${maxBytes} bytes`;
        throw new Error(problem);
      });
      const bytes = new Uint8Array(await body.arrayBuffer());
      if (signal.aborted) return;
      reply("");
      reply(bytes);
    } catch (error) {
      if (!signal.aborted) reply(problem || causeOf(error));
    }
  },
  "fetch-end"({ number }) {
    fetches.get(number)?.abort();
    fetches.delete(number);
    forget(`fetch ${number}`);
  },
};
