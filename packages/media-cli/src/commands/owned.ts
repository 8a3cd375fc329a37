// The commands for what a person has uploaded.
import { forEach, type Run } from '../batch.ts';
import { connect, watchOf, type ServerFlags } from '../connect.ts';
import { timeOf } from '../output.ts';

export async function list(run: Run, flags: ServerFlags): Promise<void> {
  const { client, identity } = await connect(run, flags);
  let isEmpty = true;
  for await (const descriptor of client.listAll(watchOf(run))) {
    const { uploaded, size, url, name } = descriptor;
    const columns = [timeOf(uploaded).padEnd(20), String(size).padStart(10), url, name];
    run.output.result(descriptor, [columns.filter(Boolean).join('  ')]);
    isEmpty = false;
  }
  if (isEmpty)
    run.output.remark(`${(await identity()).npub} has no uploads on ${client.server.href}`);
}

export async function rename(
  run: Run,
  blob: string,
  name: string,
  flags: ServerFlags,
): Promise<void> {
  const { client } = await connect(run, flags);
  const descriptor = await client.rename(blob, name, watchOf(run));
  const line = descriptor.name ? `Renamed to ${descriptor.name}` : 'The file has no name now';
  run.output.result({ ...descriptor, blob, ok: true }, [line]);
}

export async function deleteFiles(run: Run, blobs: string[], flags: ServerFlags): Promise<void> {
  const { client, identity } = await connect(run, flags);
  await identity();
  await forEach(run, 'blob', blobs, async (blob) => {
    const { sha256 } = client.locate(blob);
    const { isStillServed } = await client.delete(blob, watchOf(run));
    run.output.result({ blob, ok: true, sha256, isStillServed }, [
      isStillServed
        ? `Removed ${sha256} from your files. Its URL still works, since someone else has uploaded it too.`
        : `Deleted ${sha256}`,
    ]);
  });
}
