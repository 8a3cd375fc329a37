/** The part of the WebSocket API that browsers, Node 22 and the `ws` package have in common. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'error', listener: (event: object) => void): void;
  addEventListener(type: 'close', listener: (event: SocketClose) => void): void;
}

export interface SocketClose {
  readonly code: number;
  readonly reason: string;
}

export type WebSocketConstructor = new (url: string) => Socket;
