import { createToken, type Verb } from '@buzz/blossom-auth';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';

const HOST = '127.0.0.1';
const PATIENCE_MS = 120_000;

type Headers = Record<string, string | number>;
export type UploadPath = '/upload' | '/media';

export interface Answer {
  /** Such as `201` or `413 too_many_pixels`. */
  outcome: string;
  body: Buffer;
}

export const hashOf = (body: Uint8Array): string => createHash('sha256').update(body).digest('hex');

/** One user of a server on loopback. */
export class Client {
  readonly #key = generateSecretKey();
  readonly pubkey: string = getPublicKey(this.#key);
  readonly #port: number;

  constructor(port: number) {
    this.#port = port;
  }

  token(verb: Verb, ...hashes: string[]): Promise<string> {
    return createToken((draft) => finalizeEvent(draft, this.#key), { verb, hashes });
  }

  async call(method: string, path: string, headers: Headers = {}, sent?: Buffer): Promise<Answer> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const options = { host: HOST, port: this.#port, method, path, headers, signal, agent: false };
    const asking = request(options).on('error', () => {});
    const [response] = (await once(asking.end(sent), 'response')) as [IncomingMessage];
    const [status = 0, body] = [response.statusCode, await buffer(response)];
    if (status < 400) return { outcome: String(status), body };
    const { code } = JSON.parse(body.toString()) as { code: string };
    return { outcome: `${status} ${code}`, body };
  }

  async upload(path: UploadPath, file: Buffer): Promise<Answer> {
    return this.call('PUT', path, { authorization: await this.#tokenFor(path, file) }, file);
  }

  /** Sends the head of a request, and leaves the rest to the caller. */
  begin(line: string, headers: Headers = {}): Socket {
    const fields = Object.entries({ host: `${HOST}:${this.#port}`, ...headers });
    const socket = connect(this.#port, HOST).on('error', () => {});
    socket.setTimeout(PATIENCE_MS, () => socket.destroy());
    socket.write(`${line} HTTP/1.1\r\n${fields.map((f) => `${f.join(': ')}\r\n`).join('')}\r\n`);
    return socket;
  }

  async beginUpload(
    path: UploadPath,
    file: Buffer,
    headers: Headers = { 'content-length': file.length, connection: 'close' },
  ): Promise<Socket> {
    const authorization = await this.#tokenFor(path, file);
    return this.begin(`PUT ${path}`, { authorization, ...headers });
  }

  #tokenFor(path: UploadPath, file: Buffer): Promise<string> {
    return this.token(path === '/media' ? 'media' : 'upload', hashOf(file));
  }
}

/** The status of the next answer on a socket, which is then closed. */
export function statusOn(socket: Socket): Promise<string> {
  return new Promise<string>((resolve) => {
    socket.once('data', (head) => resolve(head.toString('latin1', 9, 12)));
    socket.once('close', () => resolve('closed'));
    if (socket.destroyed) resolve('closed');
  }).finally(() => socket.destroy());
}
