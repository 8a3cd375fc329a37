import { setTimeout as sleep } from 'node:timers/promises';
import { Connection, type Request } from './connection.ts';

export async function sendOne(url: URL, request: Request): Promise<void> {
  const connection = new Connection(url);
  await connection.send(request).finally(() => connection.close());
}

/** Keeps each connection busy until `next` has no more, and gives the requests a second. */
export async function rateOf(
  url: URL,
  connections: number,
  next: (elapsedMs: number) => Request | undefined,
): Promise<number> {
  const start = performance.now();
  let count = 0;
  const keepBusy = async (): Promise<void> => {
    const connection = new Connection(url);
    for (let request; (request = next(performance.now() - start)); count++)
      await connection.send(request);
    connection.close();
  };
  await Promise.all(Array.from({ length: connections }, keepBusy));
  return (1000 * count) / (performance.now() - start);
}

/** Sends on a fixed schedule whether or not answers come, so that a stall counts for all whom it holds up. */
export async function latenciesOf(
  url: URL,
  request: Request,
  { count, everyMs }: { count: number; everyMs: number },
  onceConnected: () => Promise<unknown>,
): Promise<number[]> {
  const idle = Array.from({ length: 16 }, () => new Connection(url));
  await Promise.all(idle.map((connection) => connection.send(request)));
  await onceConnected();
  const measure = async (): Promise<number> => {
    const start = performance.now();
    const connection = idle.pop() ?? new Connection(url);
    await connection.send(request);
    idle.push(connection);
    return performance.now() - start;
  };
  const pending: Promise<number>[] = [];
  while (pending.push(measure()) < count) await sleep(everyMs);
  const latencies = await Promise.all(pending);
  for (const connection of idle) connection.close();
  return latencies;
}
