import { connect, type Socket } from 'node:net';

/** Bodies are counted and dropped, so every connection can read into the same place. */
const SINK = Buffer.allocUnsafe(1 << 20);

export interface Request {
  /** With the blank line that ends it. */
  head: string;
  body?: readonly Uint8Array[];
  status: number;
}

/** A keep-alive HTTP client that costs far less than any server, so that the server sets the pace. */
export class Connection {
  readonly #socket: Socket;
  #head = '';
  #bytesLeft: number | undefined;
  #pending: { request: Request; resolve: () => void; reject: (error: Error) => void } | undefined;

  constructor({ hostname, port }: URL) {
    const callback = (length: number): boolean => {
      this.#take(SINK.subarray(0, length));
      return true;
    };
    this.#socket = connect({
      host: hostname,
      port: Number(port),
      noDelay: true,
      onread: { buffer: SINK, callback },
    })
      .on('error', (error) => this.#pending?.reject(error))
      .on('close', () => this.#pending?.reject(new Error('The server closed the connection.')));
  }

  /** Resolves with the last byte of the answer. Another status than the expected one is an error. */
  send(request: Request): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending = { request, resolve, reject };
      this.#socket.cork();
      for (const part of [request.head, ...(request.body ?? [])]) this.#socket.write(part);
      this.#socket.uncork();
    });
  }

  close(): void {
    this.#socket.destroy();
  }

  #take(bytes: Buffer): void {
    if (!this.#pending) return;
    const { request, resolve, reject } = this.#pending;
    if (this.#bytesLeft === undefined) {
      const before = this.#head.length;
      this.#head += bytes.toString('latin1', 0, 2048);
      const end = this.#head.indexOf('\r\n\r\n') + 4;
      if (end < 4) return;
      const length = request.head.startsWith('HEAD')
        ? 0
        : Number(/content-length: (\d+)/i.exec(this.#head)?.[1]);
      if (!this.#head.startsWith(`HTTP/1.1 ${request.status}`) || Number.isNaN(length))
        return reject(new Error(`Expected ${request.status} with a length, and got ${this.#head}`));
      this.#bytesLeft = length + end - before;
    }
    this.#bytesLeft -= bytes.length;
    if (this.#bytesLeft > 0) return;
    [this.#head, this.#bytesLeft, this.#pending] = ['', undefined, undefined];
    resolve();
  }
}

export function headOf(
  method: string,
  url: URL,
  headers: Record<string, string | number> = {},
): string {
  const lines = Object.entries({ host: url.host, ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  return `${method} ${url.pathname} HTTP/1.1\r\n${lines.join('')}\r\n`;
}
