// Links for outsiders, and reports to a server's admins.
import { forEach, type Run } from '../batch.ts';
import { connect, watchOf, type ServerFlags } from '../connect.ts';
import { timeOf } from '../output.ts';

export async function share(
  run: Run,
  blobs: string[],
  flags: ServerFlags & { for: number },
): Promise<void> {
  const { client, identity } = await connect(run, flags);
  await identity();
  await forEach(run, 'blob', blobs, async (blob) => {
    const link = await client.share(blob, { forSecs: flags.for }, watchOf(run));
    const remark = `Anyone with this link can open the file until ${timeOf(link.until)}.`;
    run.output.result({ ...link, blob, ok: true }, [link.url], [remark]);
  });
}

export async function links(run: Run, flags: ServerFlags): Promise<void> {
  const { client } = await connect(run, flags);
  const living = await client.links(watchOf(run));
  for (const link of living)
    run.output.result(link, [`${timeOf(link.until)}  ${link.url}  ${link.sha256}`]);
  if (living.length === 0) run.output.remark(`You have no links on ${client.server.href}`);
}

export async function unshare(run: Run, addresses: string[], flags: ServerFlags): Promise<void> {
  const { client, identity } = await connect(run, flags);
  await identity();
  await forEach(run, 'link', addresses, async (link) => {
    await client.unshare(link, watchOf(run));
    run.output.result({ link, ok: true }, [`Ended ${link}`]);
  });
}

export async function report(
  run: Run,
  url: string,
  flags: ServerFlags & { type: string; reason?: string },
): Promise<void> {
  const { client } = await connect(run, flags);
  await client.report(url, flags, watchOf(run));
  run.output.result({ url, ok: true }, [`Reported ${url}`]);
}
