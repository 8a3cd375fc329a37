import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../random.ts';
import { Client } from '../server/client.ts';
import type { Usage } from '../server/probe.ts';
import type { WatchedServer } from '../server/watched-server.ts';
import { whatRose } from './flatness.ts';
import { fallSilent, LARGE_BLOB, THREADED_VISITS, VISITS, type Visit } from './visits.ts';

const USERS = 8;
export const OVERLAP = 4;
const PAUSE_MS = 500;
const ROUNDS = 12;
/** The server waits this long for a silent sender, so shorter rounds have none. */
const SERVER_PATIENCE_SECS = 20;
const SETTLING_MS = 250;
const MAX_SETTLING_TURNS = 80;

export interface SoakResult {
  visits: Record<string, number>;
  samples: Usage[];
  problems: string[];
}

const MIX = Object.entries(VISITS).flatMap((entry) =>
  Array.from({ length: entry[1].weight }, () => entry),
);

/** The server may still be busy with those who left. */
async function atRest(server: WatchedServer): Promise<Usage> {
  for (let turn = 1; ; turn++) {
    await sleep(SETTLING_MS);
    const usage = await server.usage();
    if (usage.temporaryFiles === 0 || turn === MAX_SETTLING_TURNS) return usage;
  }
}

/** Rounds of mixed load. After each, the clients finish, and the server is measured. */
export async function soak(
  server: WatchedServer,
  seconds: number,
  onSample: (usage: Usage) => void = () => {},
): Promise<SoakResult> {
  const { visits, samples, problems }: SoakResult = { visits: {}, samples: [], problems: [] };
  const host = new Client(server.port);
  const clients = Array.from({ length: USERS }, () => new Client(server.port));
  let count = 0;
  const nextRandom = (): Random => new Random(1, count++);

  async function visit(client: Client, name: string, make: Visit['make']): Promise<void> {
    visits[name] = (visits[name] ?? 0) + 1;
    await make(client, nextRandom()).catch((error: unknown) => {
      problems.push(`${name}: ${String(error)}`);
    });
  }
  async function keepVisiting(client: Client, until: number): Promise<void> {
    while (performance.now() < until) {
      const [name, { make }] = nextRandom().pick(MIX);
      await Promise.all([visit(client, name, make), sleep(PAUSE_MS)]);
    }
  }

  // Each kind once from several clients. What is loaded on first use is not growth, and nor is the
  // pool that the allocator keeps for each thread, which the first overlap of two jobs would add.
  await host.upload('/upload', LARGE_BLOB);
  for (const [name, { make }] of Object.entries(VISITS))
    await Promise.all(clients.slice(0, OVERLAP).map((client) => visit(client, name, make)));

  const roundSecs = seconds / ROUNDS;
  for (let round = 0; round < ROUNDS; round++) {
    const until = performance.now() + 1000 * roundSecs;
    await Promise.all([
      ...clients.map((client) => keepVisiting(client, until)),
      ...(roundSecs > SERVER_PATIENCE_SECS ? [visit(host, 'silent sender', fallSilent)] : []),
    ]);
    for (const [name, make] of Object.entries(THREADED_VISITS)) await visit(host, name, make);
    const usage = await atRest(server);
    if (usage.temporaryFiles > 0) problems.push(`Round ${round + 1} left temporary files.`);
    samples.push(usage);
    onSample(usage);
  }
  return { visits, samples, problems: [...problems, ...server.errors, ...whatRose(samples)] };
}
