import { freePort, hasProgram, scratchFolder } from '@buzz/test-support';
import { startNginx } from '@buzz/test-support/nginx';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { encrypt } from 'nostr-tools/nip49';
import { getPublicKey } from 'nostr-tools/pure';
import { expect, onTestFinished, test } from 'vitest';
import { newUser } from '../../test/users.ts';
import { serve } from '../../test/servers.ts';
import {
  buzzPair,
  codeOn,
  invite,
  paste,
  pickFile,
  serveWithRelay,
  startRelay,
} from '../../test/pairing.ts';
import { describeInChromium } from '../../test/visits.ts';

function fileOf(content) {
  const path = join(scratchFolder(onTestFinished), 'file');
  writeFileSync(path, content);
  return path;
}

async function pair(source, target) {
  await paste(target, ` ${await invite(source)} `);
  expect(await codeOn(target)).toMatch(/^\d{6}$/);
  expect(await codeOn(source)).toBe(await codeOn(target));
  await source.press('Yes, approve');
  await target.press('Yes, approve');
  await source.sees('The other device has your key now');
}

async function approveCommand(target, relay, ...args) {
  const source = buzzPair('source', '--relay', relay, ...args);
  await paste(target, (await source.waitFor(/"uri":"([^"]+)"/))[1]);
  expect(await codeOn(target)).toBe((await source.waitFor(/"code":"(\d+)"/))[1]);
  source.child.stdin.end('y\n');
  await target.press('Yes, approve');
  return source;
}

/** Gives the command's exit code. */
const receiveFromCommand = async (...args) => (await approveCommand(...args)).exited;

/** In the page: a camera that films this picture, a little askew. */
async function pointCameraAt(bytes) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
  const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
  const context = canvas.getContext('2d');
  context.rotate(0.1);
  setInterval(() => context.drawImage(picture, 0, 0), 100);
  navigator.mediaDevices.getUserMedia = async () => (window.camera = canvas.captureStream());
}

describeInChromium((visit) => {
  test('a second browser gets the key and its files, and keeps it', async () => {
    const { url } = await serveWithRelay();
    const [source, target] = [await visit(url), await visit(url)];
    await source.pick('photo.jpg');
    await source.cards.waitFor();
    await pair(source, target);
    await target.press('Done');
    await target.cards.waitFor();
    expect(await target.npub()).toBe(await source.npub());
    expect(await target.stored()).not.toMatch(/nsec/);

    await target.page.reload();
    await target.cards.waitFor();
  });

  test.for([true, false])(
    'page and command pair in all four ways (commitment: %s)',
    async (commit) => {
      const [{ url, relay }, { key }] = [await serveWithRelay(), newUser()];
      const tab = await visit(url);
      const seen = (uri) => (commit ? uri : uri.replace('&commit=1', ''));
      const uriOf = async (command) => seen((await command.waitFor(/"uri":"([^"]+)"/))[1]);
      async function finish(command) {
        expect(await codeOn(tab)).toBe((await command.waitFor(/"code":"(\d+)"/))[1]);
        expect(await tab.page.getByText('pairs in an older way').count()).toBe(commit ? 0 : 1);
        command.child.stdin.end('y\n');
        await tab.press('Yes, approve');
        expect(await command.exited).toBe(0);
        await tab.press('Done');
        return JSON.parse(command.stdout.trim().split('\n').at(-1));
      }
      const [given, taken] = [
        { event: 'done', commit },
        { event: 'done', commit, secret: nsecEncode(key) },
      ];

      await tab.press('Receive a key');
      await tab.press('Show a code on this device instead');
      const asking = seen(await tab.copy('Copy as text'));
      expect(await finish(buzzPair('send', asking, '--nsec', taken.secret))).toEqual(given);

      const request = buzzPair('request', '--relay', relay, '--show-secret');
      await tab.press('Link another device');
      await tab.press('Scan the other device’s code instead');
      await tab.page.getByLabel('Pairing code').fill(await uriOf(request));
      await tab.press('Connect');
      await tab.sees('your secret key will leave this device');
      await tab.expectAccessible();
      expect(await finish(request)).toEqual(taken);

      expect(await finish(buzzPair('target', seen(await invite(tab)), '--show-secret'))).toEqual(
        taken,
      );

      const source = buzzPair('source', '--relay', relay, '--nsec', taken.secret);
      await paste(tab, await uriOf(source));
      expect(await finish(source)).toEqual(given);
    },
  );

  test('a code is read from a picture, from the camera, and from a web link', async () => {
    const { url } = await serveWithRelay();
    const [source, target] = [await visit(url), await visit(url)];
    async function expectToMeet(scan) {
      await invite(source);
      await scan();
      expect(await codeOn(target)).toBe(await codeOn(source));
      await Promise.all([source.press('Close'), target.press('Close')]);
    }

    await expectToMeet(async () => {
      await source.expectAccessible();
      await target.press('Receive a key');
      await target.expectAccessible();
      await pickFile(target, 'Choose a picture', await target.page.screenshot());
      await target.sees('No QR code could be read');
      await pickFile(target, 'Choose a picture', await source.page.screenshot({ type: 'jpeg' }));
    });

    await expectToMeet(async () => {
      await source.press('Show it for a camera app');
      await source.button('Copy web link').waitFor();
      await target.page.evaluate(pointCameraAt, [...(await source.page.screenshot())]);
      await target.press('Receive a key');
      await target.press('Use the camera');
    });
    await target.page.waitForFunction(() => !window.camera.active);

    await expectToMeet(async () => {
      await source.press('Show it for a camera app');
      await target.page.goto(await source.copy('Copy web link'));
    });
    expect(target.page.url()).toBe(`${url}/`);
  });

  test('a code that asks for the key gets nothing from Receive, nor from a link alone', async () => {
    const { url, relay } = await serveWithRelay();
    const tab = await visit(url);
    await tab.press('Make a key now');
    const request = buzzPair('request', '--relay', relay, '--show-secret');
    const [, uri] = await request.waitFor(/"uri":"([^"]+)"/);
    const sockets = [];
    tab.page.on('websocket', (socket) => sockets.push(socket));
    await paste(tab, uri);
    await tab.sees('That code asks for a key');
    await tab.page.goto(`${url}/#${uri}`);
    await tab.button('I made it, go on').click({ trial: true });
    expect(sockets).toEqual([]);
    await tab.press('I made it, go on');
    expect(await codeOn(tab)).toBe((await request.waitFor(/"code":"(\d+)"/))[1]);
  });

  test('a denial on either side moves nothing', async () => {
    const { url } = await serveWithRelay();
    const [source, target] = [await visit(url), await visit(url)];
    for (const [denier, other] of [
      [source, target],
      [target, source],
    ]) {
      await paste(target, await invite(source));
      await codeOn(denier);
      await other.press('Yes, approve');
      await denier.press('No, deny');
      await denier.sees('denied on this device');
      await other.sees('denied or cancelled on the other device');
      await Promise.all([source.press('Cancel'), target.press('Cancel')]);
      expect(await target.button('Make a key now').count()).toBe(1);
    }
  });

  test('a click that comes as the digits appear approves nothing', async () => {
    const { url } = await serveWithRelay();
    const [source, target] = [await visit(url), await visit(url)];
    for (const { page } of [source, target]) {
      await page.evaluate(() => {
        const observer = new MutationObserver(() => {
          const button = document.querySelector('.halves .primary');
          if (!button) return;
          observer.disconnect();
          button.click();
        });
        observer.observe(document.body, { childList: true, subtree: true });
      });
    }
    await paste(target, await invite(source));
    for (const side of [source, target]) await side.button('Yes, approve').click({ trial: true });
    expect(await target.button('Make a key now').count()).toBe(1);
  });

  test('closing the dialog after approving says that the key may have gone', async () => {
    const { url } = await serveWithRelay();
    const [source, target] = [await visit(url), await visit(url)];
    await paste(target, await invite(source));
    await source.press('Yes, approve');
    await source.sees('Your key is on its way');
    await source.press('Close');
    await source.sees('The pairing was cancelled');
    expect(await source.page.locator('.key-card .notice').innerText()).toContain(
      'may already have reached the other device',
    );
  });

  test('the code counts down, expires, and can be made again', async () => {
    const source = await visit((await serveWithRelay()).url, {
      before: (page) => page.clock.install(),
    });
    const uri = await invite(source);
    await source.sees(/Expires in (?:2:00|1:\d\d)/);
    await source.page.clock.fastForward(121_000);
    await source.sees('That code has expired');
    await source.press('Start again');
    expect(await source.copy('Copy as text')).not.toBe(uri);
  });

  test.skipIf(!hasProgram('zbarimg'))(
    'buzz-pair scans the dark page, and gets its key',
    async () => {
      const source = await visit((await serveWithRelay()).url, { colorScheme: 'dark' });
      await invite(source);
      const screen = fileOf(await source.page.screenshot());
      const uri = execFileSync('zbarimg', ['--raw', '--quiet', '--nodbus', `png:${screen}`]);
      const target = buzzPair('target', String(uri).trim(), '--show-secret');
      expect(await codeOn(source)).toBe((await target.waitFor(/"code":"(\d+)"/))[1]);
      target.child.stdin.end('y\n');
      await source.press('Yes, approve');
      await source.sees('The other device has your key now');
      const [nsec] = await target.waitFor(/nsec1\w{58}/);
      expect(npubEncode(getPublicKey(decode(nsec).data))).toBe(await source.npub());
    },
  );

  test("buzz-pair's workspace joins the key that is there, and can be saved", async () => {
    const [{ url, relay }, { key, pubkey }] = [await serveWithRelay(), newUser()];
    const target = await visit(url);
    await target.press('Make a key now');
    const own = await target.npub();
    const workspace = 'https://team.test/<b>x</b>';
    const args = ['--nsec-file', fileOf(nsecEncode(key)), '--workspace', workspace];
    expect(await receiveFromCommand(target, relay, ...args)).toBe(0);
    await target.sees(`Its workspace is ${workspace}`);
    expect(await target.npub()).toBe(own);

    await target.press('Switch to the new key');
    await target.press('Set a passphrase');
    for (const input of await target.page.locator('dialog input').all())
      await input.fill('long enough');
    await target.press('Save');
    await target.sees('under your passphrase');
    await target.page.reload();
    await target.sees('It is locked');
    expect(await target.npub()).toBe(npubEncode(pubkey));
    expect(await target.stored()).not.toContain(nsecEncode(key));
    await target.press('Manage keys');
    await target.press('Use this key');
    expect(await target.npub()).toBe(own);
  });

  test('an encrypted key is opened, and what is no key is refused to its sender', async () => {
    const [{ url, relay }, { key, pubkey }] = [await serveWithRelay(), newUser()];
    const target = await visit(url);
    const other = ['--payload-file', fileOf('hello'), '--payload-type', 'custom'];
    expect(await receiveFromCommand(target, relay, ...other)).not.toBe(0);
    await target.sees('data that is not a key');
    await target.press('Cancel');

    const encrypted = fileOf(encrypt(key, 'open sesame', 8));
    const unopened = await approveCommand(target, relay, '--nsec-file', encrypted);
    await target.sees('This key is encrypted');
    await target.press('Close');
    await unopened.waitFor(/"reason":"not_stored"/);

    const source = await approveCommand(target, relay, '--nsec-file', encrypted);
    await target.page.getByLabel('Passphrase').fill('open sesame');
    await target.press('Unlock');
    expect(await source.exited).toBe(0);
    await target.sees('under your passphrase');
    expect(await target.npub()).toBe(npubEncode(pubkey));
  });

  test('a wrong code and a relay that is down are each named', async () => {
    const relay = `ws://127.0.0.1:${await freePort()}`;
    const { page, press, sees } = await visit(
      (await serve({ BUZZ_MEDIA_PAIR_RELAY_URL: relay })).url,
    );
    await paste({ page, press }, 'hello');
    await sees('nostrpair://');
    await page.keyboard.press('Escape');
    await press('Link another device');
    await sees('This browser has no key yet');
    await press('Make a new key and link');
    await sees('The pairing service cannot be reached');
    expect(await page.getByRole('dialog').innerText()).not.toMatch(/relay|subscri/i);
    expect(await page.getByAltText('Pairing QR code').count()).toBe(0);
  });

  test.skipIf(!hasProgram('nginx') || !hasProgram('openssl'))(
    'all works behind nginx',
    async () => {
      const [media, relay] = [`127.0.0.1:${await freePort()}`, new URL(await startRelay()).host];
      const url = `https://127.0.0.1:${(await startNginx({ media, relay }, onTestFinished)).port}`;
      await serve({
        BUZZ_MEDIA_BIND_ADDR: media,
        BUZZ_MEDIA_BASE_URL: `${url}/media`,
        BUZZ_MEDIA_MEMBERS: 'anyone',
      });
      const options = { ignoreHTTPSErrors: true };
      const [source, target] = [await visit(url, options), await visit(url, options)];
      await source.pick('refused/photo-with-gps.jpg');
      await source.sees('Removed: location');
      await pair(source, target);
      await target.press('Done');
      await target.cards.locator('img[data-loaded=true]').waitFor();
      expect(await target.copy('Copy link')).toContain(`${url}/media/`);
    },
  );
});
