import { WebSocket } from "ws";

/** Where the server agrees to compression, a browser compresses every message, however short. */
export class BrowserSocket extends WebSocket {
  constructor(url: string, protocols?: string[]) {
    super(url, protocols, { perMessageDeflate: { threshold: 0 } });
  }
}
