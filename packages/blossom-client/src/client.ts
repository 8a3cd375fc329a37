import { createReport } from '@buzz/blossom-auth';
import * as z from 'zod/mini';
import { isLink, locateBlob, locateLink, parseServer } from './addresses.ts';
import { Admin, roleSchema } from './admin.ts';
import { descriptorSchema, readJson, type Descriptor, type ServerInfo } from './answers.ts';
import { blobOf, sha256Of, type Input } from './bytes.ts';
import {
  Connection,
  jsonBody,
  READ_TOKEN_SECS,
  type Call,
  type ConnectionOptions,
} from './connection.ts';
import { ownNameOf, read, readFile, verified } from './download.ts';
import { abortingWithCallback, type Watch } from './progress.ts';
import { claimOwned, deleteBlob } from './store.ts';
import { Uploader, type Preparer, type Uploaded, type UploadOptions } from './upload.ts';

const PAGE_SIZE = 500;

const newLinkSchema = z.object({ id: z.string(), url: z.string(), until: z.number() });
const linkSchema = z.extend(newLinkSchema, { sha256: z.string() });
const standingSchema = z.object({
  pubkey: z.string(),
  role: z.nullable(roleSchema),
  name: z.optional(z.string()),
  owner: z.optional(z.string()),
});

/** An address at which anyone can open a file, up to `until` in Unix seconds. */
export type Link = z.infer<typeof linkSchema>;
/** What a server says of a key. `role` is null for a stranger, and `owner` is an agent's. */
export type Standing = z.infer<typeof standingSchema>;
/** A stored file's URL, or its SHA-256 on the client's server. */
type FileAddress = string | URL;

/** What a client is made with. Only `server` and `signer` are needed. */
export interface ClientOptions extends ConnectionOptions {
  /** A URL, whose path is kept. A bare host or a relay's `wss://` address works too. */
  server: string | URL;
  /** Default: cleaning without codecs, on this thread. */
  prepare?: Preparer | undefined;
}

interface ReportOptions {
  /** One of NIP-56's, such as `spam` or `illegal`. Default: `other`. */
  type?: string | undefined;
  reason?: string | undefined;
}

/**
 * Talks to a Blossom server for one person. Its methods reject with a `BlossomError`.
 *
 * @example
 * const client = new BlossomClient({ server: 'media.example.com', signer: window.nostr });
 * const { descriptor, removed } = await client.upload(file);
 */
export class BlossomClient {
  readonly admin: Admin;
  readonly #options: ClientOptions;
  readonly #home: Connection;
  /** A file's URL may lead to another server, which has its own clock and tokens. */
  readonly #connections = new Map<string, Connection>();
  readonly #uploader: Uploader;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#home = this.#connectionTo(parseServer(options.server));
    this.#uploader = new Uploader(this.#home, options.prepare);
    this.admin = new Admin(this.#home);
  }

  get server(): URL {
    return this.#home.server;
  }

  /** Undefined for a server that has no `/info`. */
  info(watch: Watch = {}): Promise<ServerInfo | undefined> {
    return this.#home.info(watch);
  }

  me(watch: Watch = {}): Promise<Standing> {
    return this.#get('me', standingSchema, watch);
  }

  /** Cleans a file on this device, and sends the result. */
  upload(file: Input, options: UploadOptions = {}): Promise<Uploaded> {
    return abortingWithCallback(options, (watch) =>
      this.#uploader.upload(file, { ...options, ...watch }),
    );
  }

  /** One page of the signer's files, newest first. `cursor` is the last hash of the page before. */
  async list(
    page: { limit?: number; cursor?: string | undefined } = {},
    watch: Watch = {},
  ): Promise<Descriptor[]> {
    const { limit = PAGE_SIZE, cursor } = page;
    const query = new URLSearchParams({ limit: String(limit), ...(cursor && { cursor }) });
    const path = `list/${await this.#home.pubkey(watch)}?${query.toString()}`;
    return this.#get(path, z.array(descriptorSchema), watch);
  }

  async *listAll(watch: Watch = {}): AsyncGenerator<Descriptor, void> {
    // A server may ignore the cursor, so the list ends with a page that brings nothing new.
    const seen = new Set<string>();
    for (let cursor: string | undefined; ;) {
      const page = (await this.list({ cursor }, watch)).filter(({ sha256 }) => !seen.has(sha256));
      if (page.length === 0) return;
      for (const { sha256 } of page) seen.add((cursor = sha256));
      yield* page;
    }
  }

  /** The hash and the URL that an address stands for. It asks no server. */
  locate(file: FileAddress): { sha256: string; url: URL } {
    const { sha256, url } = this.#locate(file);
    return { sha256, url };
  }

  /** Trust the pieces only after the last, when their hash has been checked. */
  async *downloadStream(file: FileAddress, watch: Watch = {}): AsyncGenerator<Uint8Array, void> {
    const { connection, url, sha256 } = this.#locate(file);
    yield* verified(readFile(connection, { url, sha256 }, watch), sha256);
  }

  /** A file whose hash has been checked. Its type is `application/octet-stream`, so no browser runs it. */
  download(file: FileAddress, watch: Watch = {}): Promise<Blob> {
    return blobOf(this.downloadStream(file, watch));
  }

  /** The token for private reads, for a page to put in the cookie `nostr_get`. */
  async readToken(watch: Watch = {}): Promise<{ token: string; expiresInSecs: number }> {
    const { Authorization } = await this.#home.readToken(watch);
    return { token: Authorization.slice('Nostr '.length), expiresInSecs: READ_TOKEN_SECS / 2 };
  }

  /** `isStillServed` is true when another owner keeps the URL alive, and undefined if the server does not say. */
  async delete(
    file: FileAddress,
    watch: Watch = {},
  ): Promise<{ isStillServed: boolean | undefined }> {
    const { connection, sha256 } = this.#locate(file);
    const said = (await deleteBlob(connection, sha256, watch)).get('X-Still-Served');
    return { isStillServed: said === null ? undefined : said === 'true' };
  }

  /** What the signer's own file is saved as, or undefined if the file is not theirs. */
  async nameOf(file: FileAddress, watch: Watch = {}): Promise<string | undefined> {
    const { connection, sha256 } = this.#locate(file);
    await connection.demandFeature('names', watch);
    return ownNameOf(connection, sha256, watch);
  }

  /** An empty name removes the file's. */
  async rename(file: FileAddress, name: string, watch: Watch = {}): Promise<Descriptor> {
    const { connection, sha256 } = this.#locate(file);
    await connection.demandFeature('names', watch);
    const token = connection.token({
      verb: 'upload',
      hashes: [sha256],
      name,
      purpose: 'Rename a file',
    });
    return claimOwned(connection, sha256, token, watch);
  }

  /** Makes a link that lasts `forSecs` by the server's clock, or up to `until` in Unix seconds. */
  async share(
    file: FileAddress,
    term: { until: number } | { forSecs: number },
    watch: Watch = {},
  ): Promise<Link> {
    const { connection, sha256 } = this.#locate(file);
    await connection.demandFeature('links', watch);
    const until = Math.ceil('until' in term ? term.until : connection.now() + term.forSecs);
    const token = connection.token({ verb: 'share', hashes: [sha256], until });
    const answer = await connection.request({ method: 'POST', path: 'links', token }, watch);
    return { ...(await readJson(answer, newLinkSchema)), sha256 };
  }

  /** The signer's links that still work. */
  async links(watch: Watch = {}): Promise<Link[]> {
    await this.#home.demandFeature('links', watch);
    return this.#get('links', z.array(linkSchema), watch);
  }

  /** Ends a link, given by its URL or its id. */
  async unshare(link: string | URL, watch: Watch = {}): Promise<void> {
    const { id, server } = locateLink(link, this.server);
    const connection = this.#connectionTo(server);
    await connection.demandFeature('links', watch);
    const token = connection.token({ verb: 'share', purpose: 'End a link' });
    await connection.tell({ method: 'DELETE', path: `links/${id}`, token }, watch);
  }

  /** Reports a file to its server's admins (BUD-09). It takes a link too. */
  async report(
    file: FileAddress,
    { type, reason }: ReportOptions = {},
    watch: Watch = {},
  ): Promise<void> {
    const { connection, sha256 } = isLink(file)
      ? await this.#followLink(file, watch)
      : this.#locate(file);
    const event = await createReport((template) => connection.sign(template), {
      sha256,
      type,
      text: reason,
      now: connection.now(),
    });
    const { headers, body } = jsonBody(event);
    const call: Call = {
      method: 'PUT',
      path: 'report',
      headers: { ...headers, ...connection.agentHeaders() },
      body,
    };
    await connection.tell(call, watch);
  }

  /** A link shows no hash, so its file has to be read. */
  async #followLink(
    link: FileAddress,
    watch: Watch,
  ): Promise<{ connection: Connection; sha256: string }> {
    const { id, server } = locateLink(link, this.server);
    const connection = this.#connectionTo(server);
    return { connection, sha256: await sha256Of(read(connection, `s/${id}`, watch)) };
  }

  async #get<Value>(path: string, schema: z.ZodMiniType<Value>, watch: Watch): Promise<Value> {
    const call: Call = { method: 'GET', path, token: this.#home.listToken };
    return readJson(await this.#home.request(call, watch), schema);
  }

  #locate(file: FileAddress): { connection: Connection; sha256: string; url: URL } {
    const { server, ...blob } = locateBlob(file, this.server);
    return { connection: this.#connectionTo(server), ...blob };
  }

  #connectionTo(server: URL): Connection {
    const connection = this.#connections.get(server.href) ?? new Connection(server, this.#options);
    this.#connections.set(server.href, connection);
    return connection;
  }
}
