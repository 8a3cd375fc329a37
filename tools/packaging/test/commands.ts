import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixturePath, hasProgram, scratchFolder, TestProcess } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { expect, onTestFinished, test } from 'vitest';
import { startSecretService } from '../../../packages/pairing-cli/test/secret-service.ts';
import { pathWith } from './programs.ts';

const NSEC = 'nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5';

/** The commands that npm linked in a project, run by the Node in the folder `node`. */
export function commandsIn(project: string, node: string) {
  function start(name: string, args: string[], variables = {}) {
    const home = scratchFolder(onTestFinished);
    const command = new TestProcess(join(project, 'node_modules/.bin', name), args, {
      cwd: home,
      env: { PATH: pathWith(node), HOME: home, ...variables },
    });
    onTestFinished(() => command.stop('SIGKILL'));
    return command;
  }

  async function serve(name: string, variables: object) {
    const [, url] = await start(name, [], variables).waitFor(/"url":"([^"]+)"/);
    return url;
  }

  return {
    start,
    startRelay: () => serve('buzz-pair-relay', { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' }),
    startServer: (variables = {}) =>
      serve('buzz-media-server', { BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0', ...variables }),
  };
}

/** Declares a test for each part that a package could lose: workers, native code, files. */
export function testCommands({ start, startRelay, startServer }: ReturnType<typeof commandsIn>) {
  async function expectUpload(server: string) {
    const photo = fixturePath('refused/phone.heic');
    const upload = start('buzz-media', ['upload', photo, '--server', server]);
    expect(await upload.exited, upload.stderr).toBe(0);
    expect(upload.stderr).toMatch(/removed location.*converted/);
    const stored = await fetch(upload.stdout.trim());
    expect([stored.status, stored.headers.get('content-type')]).toEqual([200, 'image/jpeg']);
  }

  async function expectPairing(targetFlags: string[], variables = {}) {
    const source = start('buzz-pair', ['source', '--relay', await startRelay(), '--nsec', NSEC]);
    source.child.stdin.end('y\n');
    const [, uri] = await source.waitFor(/(nostrpair:\S+)\n/);
    const target = start('buzz-pair', ['target', uri, ...targetFlags], variables);
    target.child.stdin.end('y\n');
    expect(await target.exited, target.stderr).toBe(0);
    expect(await source.exited, source.stderr).toBe(0);
  }

  test('a HEIC photo is cleaned and uploaded', async () => {
    await expectUpload(await startServer());
  });

  test('the page is served, with its files and workers', async () => {
    const server = await startServer();
    const page = await (await fetch(server)).text();
    const files = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
    expect(files).toContain('page/main.js');
    for (const path of [...files, 'page/cleaner.js', 'page/nip49.js']) {
      const answer = await fetch(new URL(path, server));
      expect([path, answer.status]).toEqual([path, 200]);
      expect(await answer.text()).not.toBe('');
    }
  });

  test('a key is paired into a file', async () => {
    const out = join(scratchFolder(onTestFinished), 'key');
    await expectPairing(['--out', out]);
    expect(readFileSync(out, 'utf8')).toBe(`${NSEC}\n`);
  });

  const hasKeychain = hasProgram('gnome-keyring-daemon') && hasProgram('dbus-daemon');
  test.skipIf(!hasKeychain)('a key is paired into the keychain', async () => {
    const keychain = await startSecretService(scratchFolder(onTestFinished));
    onTestFinished(() => keychain.stop());
    await expectPairing([], keychain.env);
    expect(await keychain.lookUp('default')).toBe(NSEC);
  });

  // The SDK loads the reader of that file late, which a bundle could break.
  test.skipIf(!hasProgram('minio'))("S3 is used, with AWS's credentials file", async () => {
    const minio = await startMinio();
    onTestFinished(minio.stop);
    const { accessKeyId, secretAccessKey } = minio.credentials;
    const file = join(scratchFolder(onTestFinished), 'credentials');
    writeFileSync(
      file,
      `[default]\naws_access_key_id=${accessKeyId}\naws_secret_access_key=${secretAccessKey}\n`,
    );
    const server = await startServer({
      AWS_SHARED_CREDENTIALS_FILE: file,
      BUZZ_S3_BUCKET: await minio.createBucket(),
      BUZZ_S3_ENDPOINT: minio.endpoint,
      BUZZ_S3_REGION: minio.region,
    });
    await expectUpload(server);
  });
}
