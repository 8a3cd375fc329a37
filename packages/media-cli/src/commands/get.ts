import { createReadStream, existsSync, mkdirSync, statSync } from 'node:fs';
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { forEach, type Run } from '../batch.ts';
import { authorization, blobUrl, hashOfBlobAt, type ServerOptions } from '../blossom.ts';
import { Failure, usageError } from '../failure.ts';
import { bodyOf, demandSuccess, send, serverFailure } from '../http.ts';
import { loadIdentity } from '../identity.ts';
import type { ShowProgress } from '../output.ts';
import { claimName, withDraft, type Draft } from '../saving.ts';

const MAX_REDIRECTS = 5;
const STANDARD_OUTPUT = '-';

export interface GetOptions extends ServerOptions {
  out?: string;
}

/** Signs only when the server that the user named asks, so that no other learns who reads. */
async function fetchBlob(
  run: Run,
  url: URL,
  sha256: string,
  keyFile: string | undefined,
): Promise<IncomingMessage> {
  let [current, isSigned] = [url, false];
  const headers = async (): Promise<OutgoingHttpHeaders> =>
    isSigned && current.origin === url.origin
      ? authorization(await loadIdentity(keyFile, run.output), url, {
          verb: 'get',
          hashes: [sha256],
        })
      : {};

  for (let redirects = 0; ;) {
    const answer = await send(run, async () => ({
      method: 'GET',
      url: current,
      headers: await headers(),
    }));
    const {
      statusCode = 0,
      headers: { location },
    } = answer;
    const next =
      location && statusCode >= 300 && statusCode < 400 ? URL.parse(location, current.href) : null;
    if (statusCode === 401 && !isSigned) isSigned = true;
    else if (next && /^https?:$/.test(next.protocol) && ++redirects <= MAX_REDIRECTS)
      current = next;
    else return answer;
    answer.destroy();
  }
}

async function* withProgress(
  answer: IncomingMessage,
  show: ShowProgress,
): AsyncGenerator<Uint8Array> {
  const total = Number(answer.headers['content-length'] ?? Infinity);
  let received = 0;
  for await (const piece of bodyOf(answer)) {
    show((received += piece.length) / total);
    yield piece;
  }
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

async function download(
  run: Run,
  address: string,
  { server, keyFile, out = '.' }: GetOptions,
): Promise<void> {
  const url = blobUrl(address, server);
  const sha256 = hashOfBlobAt(url);
  const path = isFolder(out)
    ? join(out, sha256 + (/\.[a-z\d]{1,8}$/i.exec(url.pathname)?.[0] ?? ''))
    : out;

  const answer = await fetchBlob(run, url, sha256, keyFile);
  const deliver = async (draft: Draft): Promise<void> => {
    if (draft.sha256 !== sha256)
      throw serverFailure(
        'hash_mismatch',
        `The server sent other bytes, whose hash is ${draft.sha256}. Nothing was saved.`,
      );
    if (out === STANDARD_OUTPUT)
      return pipeline(createReadStream(draft.path), process.stdout, { end: false });
    if (!(await claimName(draft, path)))
      throw new Failure('local', {
        code: 'file_exists',
        message: `${path} exists and holds something else. Choose another name with --out.`,
      });
    run.output.result({ url: address, ok: true, output: path, sha256 }, [path]);
  };
  try {
    await demandSuccess(answer);
    const pieces = withProgress(answer, run.output.progress(`downloading ${sha256.slice(0, 12)}`));
    await (out === STANDARD_OUTPUT
      ? withDraft(tmpdir(), pieces, deliver, 0o600)
      : withDraft(dirname(path), pieces, deliver));
  } finally {
    answer.destroy();
  }
}

export function get(run: Run, addresses: string[], options: GetOptions): Promise<void> {
  const { out = '.' } = options;
  if (out.endsWith('/') || out.endsWith(sep)) mkdirSync(out, { recursive: true });
  if (addresses.length > 1 && !isFolder(out))
    throw usageError(
      'With several URLs, --out must be a folder. To make one, end its name with /.',
    );
  return forEach(run, 'url', addresses, (address) => download(run, address, options));
}
