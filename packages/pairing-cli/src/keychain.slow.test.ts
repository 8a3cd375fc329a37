import { receiveSecret } from '@buzz/pairing-client';
import type { Payload } from '@buzz/pairing-core';
import { hasProgram, scratchFolder } from '@buzz/test-support';
import { afterAll, beforeAll, describe, expect, it, vi, type TestContext } from 'vitest';
import { WebSocket } from 'ws';
import { buzzPair, KEY, uriOf } from '../test/commands.ts';
import { startOurRelay } from '../test/relays.ts';
import { startSecretService } from '../test/secret-service.ts';

const canRun = hasProgram('gnome-keyring-daemon') && hasProgram('dbus-daemon');

describe.skipIf(!canRun)('the system keychain', () => {
  const folder = scratchFolder(afterAll);
  const key = { type: 'nsec', value: KEY.nsec } as const;
  const other = { type: 'custom', value: 'another secret' } as const;
  let relay: Awaited<ReturnType<typeof startOurRelay>>;
  let service: Awaited<ReturnType<typeof startSecretService>>;

  beforeAll(async () => {
    [relay, service] = await Promise.all([startOurRelay(), startSecretService(folder)]);
  });
  afterAll(() => Promise.all([relay.stop(), service.stop()]));

  async function save(context: TestContext, payload: Payload, ...flags: string[]) {
    const { uri, result } = await relay.offer(payload);
    const target = buzzPair(context, ['target', uri, ...flags], 'y\n', service.env);
    expect([await target.exited, await result], target.stderr).toEqual([0, 'stored']);
    return target;
  }

  async function passOn(context: TestContext, ...flags: string[]) {
    const args = ['source', '--relay', relay.url, '--keychain', ...flags];
    const source = buzzPair(context, args, 'y\n', service.env);
    const store = vi.fn();
    await receiveSecret({ WebSocket, uri: await uriOf(source), confirm: () => true, store });
    expect(source.stderr).not.toContain('throwaway');
    return store.mock.calls[0][0];
  }

  /** With no URI on its input, so whatever else it says, it says before any offer. */
  async function refusal(context: TestContext, args: string[], env: object = service.env) {
    const command = buzzPair(context, args, '', { ...env });
    expect(await command.exited).toBe(1);
    return command.stderr;
  }

  it('takes a key by default, keeps it over a restart, and gives it to a third device', async (context) => {
    const { stdout, stderr } = await save(context, key);
    expect(stdout + stderr).not.toContain(KEY.nsec);
    await service.restart();
    expect(await service.lookUp('default')).toBe(KEY.nsec);
    expect((await service.search()).match(/^label = /gm), 'no trial entry').toHaveLength(1);
    expect(await passOn(context)).toEqual(key);
  });

  it.for<Payload>([
    { type: 'bunker', value: 'bunker://abc?relay=x' },
    { type: 'connect', value: 'nostrconnect://abc' },
    { type: 'custom', value: KEY.hex },
    { type: 'custom', value: '\uFEFF two\r\nlines \0 🔑\n' },
  ])('gives back a $type payload as it came', async (payload, context) => {
    const name = `work ${context.task.id}`;
    await save(context, payload, '--name', name);
    expect(await passOn(context, name)).toEqual(payload);
  });

  it('replaces a secret only when told to, and says so in the question', async (context) => {
    await save(context, key, '--name', 'taken');
    expect(await refusal(context, ['target', '--name', 'taken'])).toContain('already holds');
    expect(await service.lookUp('taken')).toBe(KEY.nsec);
    const { stderr } = await save(context, other, '--name', 'taken', '--replace');
    expect(stderr).toMatch(/REPLACING[^]*\[y\/N\]/);
    expect(await service.lookUp('taken')).toBe(other.value);
  });

  it('keeps a secret that took the name while the user was deciding', async (context) => {
    const { uri, result } = await relay.offer(other);
    const slow = buzzPair(context, ['target', uri, '--name', 'raced'], undefined, service.env);
    await slow.waitFor(/\[y\/N\]/);
    await save(context, key, '--name', 'raced');
    slow.child.stdin.write('y\n');
    expect([await slow.exited, await result]).toEqual([1, 'not_stored']);
    expect(await service.lookUp('raced')).toBe(KEY.nsec);
  });

  it('sends no throwaway key in place of a missing one', async (context) => {
    expect(await refusal(context, ['source', '--keychain', 'typo'])).toContain('no "typo"');
  });

  it("does not fall back to the kernel's keyring without a Secret Service", async (context) => {
    expect(await refusal(context, ['target'], {})).toMatch(/Secret Service[^]*--out PATH/);
  });

  it('is found to be locked before the offer', async (context) => {
    await service.restart({ isLocked: true });
    context.onTestFinished(() => service.restart());
    expect(await refusal(context, ['target', '--name', 'new'])).toContain('is locked');
  });
});
