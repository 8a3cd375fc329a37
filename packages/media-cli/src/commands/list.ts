import { z } from 'zod';
import type { Run } from '../batch.ts';
import { authorization, Descriptor, type ServerOptions } from '../blossom.ts';
import { demandJson, send } from '../http.ts';
import { loadIdentity } from '../identity.ts';

const PAGE_SIZE = 500;

function asRow({ uploaded, size, url }: z.infer<typeof Descriptor>): string {
  const date = new Date(1000 * (uploaded ?? NaN)).toJSON() as string | null;
  return `${(date?.replace(/\.\d+/, '') ?? '').padEnd(20)}  ${String(size).padStart(10)}  ${url}`;
}

export async function list(run: Run, { server, keyFile }: ServerOptions): Promise<void> {
  const identity = await loadIdentity(keyFile, run.output);
  const url = new URL(`/list/${identity.pubkey}?limit=${PAGE_SIZE}`, server);
  // A server may ignore the cursor, so the list ends with a page that brings nothing new.
  const seen = new Set<string>();
  for (;;) {
    const answer = await send(run, async () => ({
      method: 'GET',
      url,
      headers: await authorization(identity, url, { verb: 'list' }),
    }));
    const page = (await demandJson(answer, z.array(Descriptor))).filter(
      ({ sha256 }) => !seen.has(sha256),
    );
    if (page.length === 0) break;
    for (const descriptor of page) {
      seen.add(descriptor.sha256);
      url.searchParams.set('cursor', descriptor.sha256);
      run.output.result(descriptor, [asRow(descriptor)]);
    }
  }
  if (seen.size === 0) run.output.remark(`${identity.npub} has no uploads on ${server.origin}.`);
}
