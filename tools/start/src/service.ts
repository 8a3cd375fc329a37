import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';

const listeningLine = z.object({ url: z.string(), baseUrls: z.array(z.string()).optional() });

export interface Service {
  /** Never settles if the service cannot start. */
  listening: Promise<z.output<typeof listeningLine>>;
  /** The exit code, or 1 after a signal. */
  exited: Promise<number>;
  signal: (name: NodeJS.Signals) => void;
}

/** Runs a service's command as its own process, and passes its log through. */
export function startService(packageName: string, env = process.env): Service {
  const command = fileURLToPath(import.meta.resolve(`${packageName}/dist/main.js`));
  const child = spawn(process.execPath, [command], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  return {
    listening: new Promise((resolve) => {
      createInterface(child.stdout).on('line', (line) => {
        console.log(line);
        if (line.includes('"msg":"listening"')) resolve(listeningLine.parse(JSON.parse(line)));
      });
    }),
    exited: once(child, 'close').then(() => child.exitCode ?? 1),
    signal: (name) => void child.kill(name),
  };
}
