import { forEach, type Run } from '../batch.ts';
import { authorization, blobUrl, hashOfBlobAt, type ServerOptions } from '../blossom.ts';
import { demandSuccess, send } from '../http.ts';
import { loadIdentity } from '../identity.ts';

export async function deleteBlobs(
  run: Run,
  blobs: string[],
  { server, keyFile }: ServerOptions,
): Promise<void> {
  const identity = await loadIdentity(keyFile, run.output);
  await forEach(run, 'blob', blobs, async (blob) => {
    const address = blobUrl(blob, server);
    const sha256 = hashOfBlobAt(address);
    const url = new URL(`/${sha256}`, address);
    const answer = await send(run, async () => ({
      method: 'DELETE',
      url,
      headers: await authorization(identity, url, { verb: 'delete', hashes: [sha256] }),
    }));
    await demandSuccess(answer);
    answer.resume();
    run.output.result({ blob, ok: true, sha256 }, [`Deleted ${sha256}`]);
  });
}
