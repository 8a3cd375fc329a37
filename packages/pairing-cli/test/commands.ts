import { join } from 'node:path';
import { TestProcess } from '@buzz/test-support';
import type { TestContext } from 'vitest';

const MAIN = join(import.meta.dirname, '../dist/main.js');

export const KEY = {
  hex: '67dea2ed018072d675f5415ecfaed7d2597555e202d85b3d65ea4e58d2d92ffa',
  nsec: 'nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5',
  pubkey: '7e7e9c42a91bfef19fa929e5fda1b72e0ebc1a4c1141673e2794234d86addf4e',
  npub: 'npub10elfcs4fr0l0r8af98jlmgdh9c8tcxjvz9qkw038js35mp4dma8qzvjptg',
};

/** Starts the built command. Its input stays open unless some is given. */
export function buzzPair(
  { onTestFinished }: TestContext,
  args: string[],
  input?: string,
  variables: Record<string, string> = {},
) {
  // No test may find the keychain of whoever runs it.
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${MAIN}.no-bus`, ...variables };
  const command = new TestProcess(process.execPath, [MAIN, ...args], { env });
  onTestFinished(async () => {
    await command.stop('SIGKILL');
  });
  if (input !== undefined) command.child.stdin.end(input);
  return command;
}

export async function uriOf(source: TestProcess) {
  const [, uri] = await source.waitFor(/(nostrpair:\/\/[^\s"]+)["\n]/);
  return uri;
}

export function events({ stdout }: TestProcess) {
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
