// Puts prepared bytes on a server: skips what is there, and takes back what was cancelled too late.
import { readJson, storedSchema, type ServerInfo } from './answers.ts';
import { sizeOf } from './bytes.ts';
import type { Connection, Token } from './connection.ts';
import { BlossomError, serverError, unlessAbsent } from './errors.ts';
import { wait, type Watch } from './progress.ts';
import {
  deliver,
  PAUSES_SECS,
  type Delivery,
  type Parcel,
  type Sending,
  type SendingOptions,
  type Stored,
} from './sending.ts';
import { sendResumably } from './tus.ts';

/** A browser hears a refusal only after it has sent everything, so above this it asks first. */
const PREFLIGHT_BYTES = 1_000_000;
const RESUMABLE_BYTES = 8 << 20;
/** Block's buzz judges a token once the body has arrived, and allows this long for video. */
const TOKEN_LIFETIME_SECS = 3600;
/** The answers to a preflight that an upload would get too. Others say that there is no preflight. */
const VERDICTS = [401, 402, 403, 413, 415, 429, 507];
/** What a client hears of a server that restarts, by itself or through a proxy. */
const AWAY_CODES = [
  'unreachable',
  'cut',
  'conversion_interrupted',
  'server_unavailable',
  'http_502',
  'http_504',
];

/** The servers that did not come back. The rest of a batch does not wait for them again. */
const givenUp = new WeakSet<Connection>();

/** A file may have taken minutes to prepare, so it waits for the server's return. */
async function outlastingRestarts<Value>(
  connection: Connection,
  work: () => Promise<Value>,
  watch: Watch,
): Promise<Value> {
  const pausesSecs = givenUp.has(connection) ? [] : [...PAUSES_SECS];
  givenUp.delete(connection);
  for (let interruptions = 0; ;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof BlossomError) || !AWAY_CODES.includes(error.code)) throw error;
      // A second time it is more likely the file that ends the converter, and not a restart.
      if (error.code === 'conversion_interrupted' && ++interruptions > 1) throw error;
      const pauseSecs = pausesSecs.shift();
      if (pauseSecs === undefined) {
        givenUp.add(connection);
        throw error;
      }
      if (pauseSecs > 0) await wait(pauseSecs, 'away', watch);
    }
  }
}

export function deleteBlob(connection: Connection, sha256: string, watch: Watch): Promise<Headers> {
  const token = connection.token({ verb: 'delete', hashes: [sha256] });
  return connection.tell({ method: 'DELETE', path: sha256, token }, watch);
}

/** BUD-06. */
async function preflight({ connection, parcel, token, watch }: Sending): Promise<void> {
  const headers = {
    'X-SHA-256': parcel.sha256,
    'X-Content-Type': parcel.type,
    'X-Content-Length': String(sizeOf(parcel.content)),
  };
  try {
    await connection.tell({ method: 'HEAD', path: parcel.verb, token, headers }, watch);
  } catch (error) {
    const status = error instanceof BlossomError ? error.status : undefined;
    if (status === undefined || VERDICTS.includes(status)) throw error;
  }
}

async function sendWhole(sending: Sending): Promise<Delivery> {
  const { verb, content, sha256, type } = sending.parcel;
  if (sizeOf(content) > PREFLIGHT_BYTES || verb === 'media') await preflight(sending);
  const headers = { 'X-SHA-256': sha256, 'Content-Type': type };
  return deliver(sending, { method: 'PUT', path: verb, headers, body: content }, 0);
}

async function takeBack(connection: Connection, { sha256, url }: Stored): Promise<void> {
  await deleteBlob(connection, sha256, {})
    .catch(unlessAbsent)
    .catch(() => {
      const message = `The file was stored before it could be cancelled, and could not be deleted: ${url}`;
      throw serverError('cancel_failed', message);
    });
}

/** The signer's own descriptor of a blob. A name in the token becomes the file's. */
export async function claimOwned(
  connection: Connection,
  sha256: string,
  token: Token,
  watch: Watch,
): Promise<Stored> {
  const answer = await connection.request({ method: 'PUT', path: `files/${sha256}`, token }, watch);
  return readJson(answer, storedSchema);
}

export async function store(
  connection: Connection,
  parcel: Parcel,
  { features = [] }: Partial<ServerInfo>,
  watch: SendingOptions,
): Promise<Stored> {
  const { verb, sha256, keepMetadata } = parcel;
  const hasNames = features.includes('names');
  const token = connection.token({
    verb,
    hashes: [sha256],
    keepMetadata,
    name: hasNames ? parcel.name : undefined,
    lifetimeSecs: TOKEN_LIFETIME_SECS,
  });
  const findOwned = async (): Promise<Stored | undefined> =>
    hasNames && verb === 'upload'
      ? claimOwned(connection, sha256, token, watch).catch(unlessAbsent)
      : undefined;

  // Of other servers we cannot tell a restart from a refusal that hangs up.
  const patiently = <Value>(work: () => Promise<Value>): Promise<Value> =>
    features.length > 0 ? outlastingRestarts(connection, work, watch) : work();

  const size = sizeOf(parcel.content);
  // A small file is sent as quickly as it is asked about.
  const owned = size > PREFLIGHT_BYTES ? await patiently(findOwned) : undefined;
  if (owned) return { ...owned, wasOwned: true };

  const sending = { connection, parcel, token, watch };
  const { stored, isNew } = await (size > RESUMABLE_BYTES && features.includes('tus')
    ? sendResumably(sending, findOwned)
    : patiently(() => sendWhole(sending)));
  if (watch.signal?.aborted && isNew) await takeBack(connection, stored);
  watch.signal?.throwIfAborted();
  if (verb === 'upload' && stored.sha256 !== sha256)
    throw serverError(
      'hash_mismatch',
      `The server stored other bytes than were sent, at ${stored.url}.`,
    );
  return stored;
}
