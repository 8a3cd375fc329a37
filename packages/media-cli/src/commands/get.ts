import type { BlossomClient } from '@buzz/blossom-client';
import { createReadStream, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { forEach, type Run } from '../batch.ts';
import { connect, watchOf, type ServerFlags } from '../connect.ts';
import { Failure, usageError } from '../failure.ts';
import { isFolder } from '../files.ts';
import { claimFreeName, claimName, splitName, withDraft } from '../saving.ts';

const STANDARD_OUTPUT = '-';
/** What would make a name from a server a path, a hidden file or an option. */
const UNSAFE_IN_NAME = /^[.-]|[\p{Cc}/\\:*?"<>|]/gu;

interface GetFlags extends ServerFlags {
  out?: string;
  named?: boolean;
}

async function download(
  run: Run,
  client: BlossomClient,
  address: string,
  { out = '.', named }: GetFlags,
): Promise<void> {
  const { sha256, url } = client.locate(address);
  const watch = watchOf(run, sha256.slice(0, 12));
  const pieces = client.downloadStream(address, watch);
  if (out === STANDARD_OUTPUT) {
    // Nothing is printed before its hash is known to be right.
    const print = (draft: string): Promise<void> =>
      pipeline(createReadStream(draft), process.stdout, { end: false });
    return withDraft(tmpdir(), pieces, print, 0o600);
  }

  const name = named && isFolder(out) ? await client.nameOf(address, watch) : undefined;
  const path = isFolder(out)
    ? join(out, sha256 + (/\.[a-z\d]{1,8}$/i.exec(url.pathname)?.[0] ?? ''))
    : out;
  const output = await withDraft(dirname(path), pieces, (draft) => {
    if (name) {
      const { stem, ext } = splitName(name.replace(UNSAFE_IN_NAME, '_'));
      return claimFreeName(draft, join(out, stem), ext);
    }
    if (claimName(draft, path)) return path;
    const message = `${path} exists and holds something else. Choose another name with --out.`;
    throw new Failure('local', { code: 'file_exists', message });
  });
  run.output.result({ url: address, ok: true, output, sha256 }, [output]);
}

export async function get(run: Run, addresses: string[], flags: GetFlags): Promise<void> {
  const { out = '.' } = flags;
  if (out.endsWith('/') || out.endsWith(sep)) mkdirSync(out, { recursive: true });
  if (addresses.length > 1 && !isFolder(out))
    throw usageError(
      'With several URLs, --out must be a folder. To make one, end its name with /.',
    );
  const { client } = await connect(run, flags);
  await forEach(run, 'url', addresses, (address) => download(run, client, address, flags));
}
