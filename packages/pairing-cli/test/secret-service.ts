import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TestProcess } from '@buzz/test-support';
import { vi } from 'vitest';

/** A real gnome-keyring on a bus of its own, which keeps its files in the folder. */
export async function startSecretService(folder: string) {
  const address = `unix:path=${join(folder, 'bus')}`;
  const env = { DBUS_SESSION_BUS_ADDRESS: address, HOME: folder, XDG_RUNTIME_DIR: folder };
  // It lists no services, so the bus starts nothing by itself: no second keyring, and no prompt.
  const config = join(folder, 'bus.conf');
  writeFileSync(
    config,
    `<busconfig><type>session</type><listen>${address}</listen><policy context="default">
      <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
    </policy></busconfig>`,
  );
  const bus = new TestProcess('dbus-daemon', [`--config-file=${config}`, '--print-address']);
  await bus.waitFor(/unix:/);

  const secretTool = async (...args: string[]) => {
    const options = { env: { ...env, PATH: process.env['PATH'] } };
    return (await promisify(execFile)('secret-tool', args, options)).stdout;
  };
  const search = () => secretTool('search', '--all', 'service', 'buzz-pair');

  let keyring: TestProcess | undefined;
  async function restart({ isLocked = false } = {}) {
    await keyring?.stop();
    const flags = ['--foreground', '--components=secrets', ...(isLocked ? [] : ['--unlock'])];
    keyring = new TestProcess('gnome-keyring-daemon', flags, { env });
    keyring.child.stdin.end(isLocked ? '' : 'a login password');
    await vi.waitFor(search, { timeout: 20_000 });
  }
  await restart();

  return {
    env,
    restart,
    search,
    lookUp: (name: string) => secretTool('lookup', 'service', 'buzz-pair', 'username', name),
    stop: () => Promise.all([keyring?.stop(), bus.stop()]),
  };
}
