import { hashed } from './bytes.ts';
import type { Connection } from './connection.ts';
import { BlossomError, serverError } from './errors.ts';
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
    watch.onProgress?.({ stage: 'downloading', fraction });
    yield piece;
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
