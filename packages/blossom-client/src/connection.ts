// Signed requests to one server: its clock, its features, and trying again.
import { createToken, type TokenScope } from '@buzz/blossom-auth';
import type { EventTemplate, NostrEvent } from 'nostr-tools/pure';
import { errorIn, finalAnswer, infoSchema, readJson, type ServerInfo } from './answers.ts';
import type { Input } from './bytes.ts';
import { BlossomError, serverError } from './errors.ts';
import { untilAborted, wait, type Watch } from './progress.ts';
import { exchangeOnce, type Answer, type Exchange, type TransportOptions } from './transport.ts';

const MAX_WAITS = 5;
const MAX_WAIT_SECS = 90;
const INFO_SECS = 60;
/** Servers take a token for 600 s, and it is dated a little back. */
const TOKEN_REUSE_SECS = 240;
export const READ_TOKEN_SECS = 1800;
/** `Date` has whole seconds, and takes time to arrive. */
const CLOCK_NOISE_SECS = 3;

/** A NIP-07 extension's `window.nostr` fits, and so do the signers of nostr-tools. */
export interface Signer {
  getPublicKey(): string | Promise<string>;
  signEvent(template: EventTemplate): NostrEvent | Promise<NostrEvent>;
}

export interface ConnectionOptions extends TransportOptions {
  signer: Signer;
  /** An agent's proof of its owner: the JSON of a NIP-OA tag. */
  authTag?: string | undefined;
}

/** Gives the headers that authorize a request. It signs again only when it has to. */
export type Token = (watch: Watch) => Promise<{ Authorization: string }>;

export interface Call {
  method: Exchange['method'];
  /** Relative to the server. */
  path: string | URL;
  token?: Token | undefined;
  headers?: Record<string, string>;
  body?: Input;
  onSent?: (bytes: number) => void;
  /** Gets the text so far of an answer that takes long. */
  onHeard?: (text: string) => void;
  /** Called after each try that failed. It throws to give up. */
  onFailure?: (error: BlossomError) => void;
}

/** A conversion costs the server minutes, and the file itself may be what ends it. */
const maxWaitsFor = ({ code }: BlossomError): number =>
  code === 'conversion_interrupted' ? 1 : MAX_WAITS;

export function jsonBody(value: unknown): Pick<Call, 'headers' | 'body'> {
  const body = new TextEncoder().encode(JSON.stringify(value));
  return { headers: { 'Content-Type': 'application/json' }, body };
}

export class Connection {
  readonly server: URL;
  readonly #options: ConnectionOptions;
  /** How far the server's clock is ahead of this device's. */
  #clockOffsetSecs = 0;
  #info: { value: ServerInfo | undefined; at: number } | undefined;
  /** One token serves many requests, or an extension would ask about every thumbnail. */
  readonly readToken: Token = this.token(
    { verb: 'get', lifetimeSecs: READ_TOKEN_SECS },
    READ_TOKEN_SECS / 2,
  );
  readonly listToken: Token = this.token({ verb: 'list' });

  constructor(server: URL, options: ConnectionOptions) {
    this.server = server;
    this.#options = options;
  }

  /** By the server's clock, in Unix seconds. */
  now(): number {
    return Math.floor(Date.now() / 1000) + this.#clockOffsetSecs;
  }

  pubkey({ signal }: Watch): Promise<string> {
    return untilAborted(this.#options.signer.getPublicKey(), signal);
  }

  sign(template: EventTemplate): NostrEvent | Promise<NostrEvent> {
    return this.#options.signer.signEvent(template);
  }

  agentHeaders(): Record<string, string> {
    const { authTag } = this.#options;
    return authTag ? { 'X-Auth-Tag': authTag } : {};
  }

  /** The token is good for this one server. */
  token(scope: TokenScope, reuseSecs = TOKEN_REUSE_SECS): Token {
    let held: { basis: string; at: number; header: Promise<string> } | undefined;
    return async (watch) => {
      const basis = `${await this.pubkey(watch)} ${this.#clockOffsetSecs}`;
      const now = this.now();
      let isSigning = false;
      if (held?.basis !== basis || Math.abs(now - held.at) > reuseSecs) {
        const servers = [this.server.href];
        const header = createToken((event) => this.sign(event), { ...scope, servers, now });
        held = { basis, at: now, header };
        header.catch(() => (held = undefined));
        isSigning = true;
      }
      const signed = held.header;
      if (isSigning) await watch.onProgress?.({ stage: 'signing' });
      const header = await untilAborted(signed, watch.signal);
      return { Authorization: header, ...this.agentHeaders() };
    };
  }

  /** Undefined for a server that has no `/info`. */
  async info(watch: Watch): Promise<ServerInfo | undefined> {
    if (!this.#info || Math.abs(Date.now() - this.#info.at) > INFO_SECS * 1000)
      this.#info = { value: await this.#askForInfo(watch), at: Date.now() };
    return this.#info.value;
  }

  async demandFeature(feature: string, watch: Watch): Promise<void> {
    if (!(await this.info(watch))?.features.includes(feature))
      throw serverError('not_offered', `${this.server.origin} does not offer ${feature}.`);
  }

  /** Gives an answer of 2xx, or throws. */
  async request(call: Call, watch: Watch): Promise<Answer> {
    let [waits, hasCorrectedClock, wasCut] = [0, false, false];
    for (;;) {
      const offsetBefore = this.#clockOffsetSecs;
      try {
        return await this.#requestOnce(call, watch);
      } catch (error) {
        if (!(error instanceof BlossomError)) throw error;
        call.onFailure?.(error);
        const waitSecs = error.retryAfterSecs ?? (error.status === 429 ? 2 << waits : Infinity);
        if (error.status === 401 && !hasCorrectedClock && this.#clockOffsetSecs !== offsetBefore)
          hasCorrectedClock = true;
        // A server may close an idle connection just as it is used again.
        else if (error.code === 'cut' && !wasCut && ['GET', 'HEAD', 'PUT'].includes(call.method))
          wasCut = true;
        else if (error.isTransient && waitSecs <= MAX_WAIT_SECS && ++waits <= maxWaitsFor(error))
          await wait(waitSecs, 'busy', watch);
        else throw error;
      }
    }
  }

  /** For a request whose answer has nothing to read. */
  async tell(call: Call, watch: Watch): Promise<Headers> {
    const answer = await this.request(call, watch);
    answer.discard();
    return answer.headers;
  }

  async #requestOnce({ path, token, ...call }: Call, watch: Watch): Promise<Answer> {
    const url = new URL(path, this.server);
    const headers = { ...call.headers, ...(await token?.(watch)) };
    const first = await exchangeOnce(
      { ...call, url, headers, signal: watch.signal },
      this.#options,
    );
    // Other answers may come from a cache, or from a host that a read was sent on to.
    if (first.status === 401 || path === 'info') this.#setClock(first.headers);
    const answer = await finalAnswer(first, call.onHeard);
    if (answer.status >= 200 && answer.status < 300) return answer;
    throw await errorIn(answer);
  }

  #setClock(headers: Headers): void {
    const serverSecs = Date.parse(headers.get('Date') ?? '') / 1000 + Number(headers.get('Age'));
    const errorSecs = serverSecs - this.now();
    if (Math.abs(errorSecs) > CLOCK_NOISE_SECS) this.#clockOffsetSecs += errorSecs;
  }

  async #askForInfo(watch: Watch): Promise<ServerInfo | undefined> {
    try {
      const answer = await this.request({ method: 'GET', path: 'info' }, watch);
      return await readJson(answer, infoSchema);
    } catch (error) {
      if (error instanceof BlossomError && !error.isTransient) return undefined;
      // A server that is restarting most likely offers what it did before.
      if (error instanceof BlossomError && this.#info?.value) return this.#info.value;
      throw error;
    }
  }
}
