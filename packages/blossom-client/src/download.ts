import { hashed } from './bytes.ts';
import type { Connection } from './connection.ts';
import { BlossomError, serverError, unlessAbsent } from './errors.ts';
import type { Watch } from './progress.ts';

/** The connections whose servers have asked who is reading. */
const withPrivateReads = new WeakSet<Connection>();

/** Signs only once the server has asked, so that a public one does not learn who reads. */
export async function* read(
  connection: Connection,
  path: string | URL,
  watch: Watch,
): AsyncGenerator<Uint8Array, void> {
  const token = withPrivateReads.has(connection) ? connection.readToken : undefined;
  const answer = await connection
    .request({ method: 'GET', path, token }, watch)
    .catch((error: unknown) => {
      if (token || !(error instanceof BlossomError) || error.status !== 401) throw error;
      withPrivateReads.add(connection);
      return connection.request({ method: 'GET', path, token: connection.readToken }, watch);
    });
  const size = Number(answer.headers.get('Content-Length'));
  let received = 0;
  for await (const piece of answer.body) {
    received += piece.length;
    const fraction = size ? Math.min(1, received / size) : undefined;
    await watch.onProgress?.({ stage: 'downloading', fraction });
    yield piece;
  }
}

/** A removed member may read nothing by its hash, but can still take their own files away. */
export async function* readFile(
  connection: Connection,
  { url, sha256 }: { url: URL; sha256: string },
  watch: Watch,
): AsyncGenerator<Uint8Array, void> {
  try {
    yield* read(connection, url, watch);
  } catch (error) {
    const isOutsider = error instanceof BlossomError && error.code === 'not_a_member';
    if (!isOutsider || !(await ownNameOf(connection, sha256, watch))) throw error;
    yield* read(connection, `files/${sha256}`, watch);
  }
}

/** From the headers of the owner's download, which takes no role. RFC 6266 gives the exact name last. */
export async function ownNameOf(
  connection: Connection,
  sha256: string,
  watch: Watch,
): Promise<string | undefined> {
  const headers = await connection
    .tell({ method: 'HEAD', path: `files/${sha256}`, token: connection.readToken }, watch)
    .catch(unlessAbsent);
  const [, plain, encoded] =
    /filename="([^"]*)"(?:; filename\*=UTF-8''(\S+))?/.exec(
      headers?.get('Content-Disposition') ?? '',
    ) ?? [];
  try {
    return encoded ? decodeURIComponent(encoded) : plain;
  } catch {
    return plain;
  }
}

export function verified(
  pieces: AsyncIterable<Uint8Array>,
  expected: string,
): AsyncGenerator<Uint8Array, void> {
  return hashed(pieces, (actual) => {
    if (actual !== expected)
      throw serverError('hash_mismatch', `The server sent other bytes, whose hash is ${actual}.`);
  });
}
