import { validate } from '@buzz/media-validation';
import { fixture, scratchFolder } from '@buzz/test-support';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nsecEncode } from 'nostr-tools/nip19';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../test/servers.ts';
import { newUser, someone } from '../../test/users.ts';
import { describeInChromium, extensionFor, note } from '../../test/visits.ts';
import { wiretap } from '../../test/wiretap.ts';

const fetchBytes = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const namesOn = async (cards) => (await cards.locator('.name').allTextContents()).sort();
const bodiesIn = ({ requests }) => requests.filter(({ body }) => body.length > 0);

describeInChromium((visit) => {
  test.each(['localhost', '127.0.0.1'])('at %s: upload, copy, reload and delete', async (host) => {
    const { url } = await serve();
    const { page, pick, sees, copy, cards, press } = await visit(url.replace('127.0.0.1', host));
    await pick('refused/photo-with-gps.jpg');
    await sees('Removed: location');
    const link = await copy('Copy link');
    expect(await validate(await fetchBytes(link))).toMatchObject({ file: { width: 160 } });

    await page.reload();
    await cards.locator('img[data-loaded=true]').waitFor();
    expect(await namesOn(cards)).toEqual(['photo-with-gps.jpg']);
    const path = new URL(link).pathname;
    const statusInBrowser = () => page.evaluate(async (to) => (await fetch(to)).status, path);
    await press(/^Delete /);
    await press('Keep it');
    expect(await statusInBrowser()).toBe(200);
    await press(/^Delete /);
    await press('Delete');
    await sees('Deleted photo-with-gps.jpg');
    expect(await statusInBrowser()).toBe(404);
  });

  test('a browser that lacks the newest APIs, and whose clock is an hour off, uploads', async () => {
    async function before(page) {
      await page.clock.install({ time: Date.now() + 3_600_000 });
      await page.addInitScript(() => {
        delete URL.parse;
        delete AbortSignal.any;
        delete window.ClipboardItem;
      });
    }
    const { pick, cards, copy } = await visit((await serve()).url, { before });
    await pick('photo.jpg');
    await cards.waitFor();
    expect((await fetch(await copy('Copy link'))).status).toBe(200);
  });

  test('a private key is sent only when its owner insists, and no other file with it', async () => {
    const tap = await wiretap([await serve()]);
    const { pick, press, sees, row, cards } = await visit(tap.url, extensionFor(someone));
    await press('Use my extension');
    const own = note(`${Buffer.from(someone.key).toString('hex')}\r\n`, 'own.txt');
    await pick(own, note(nsecEncode(newUser().key), 'backup.txt'));
    await sees('holds your own private key');
    await sees('holds a private key (nsec)');
    await press('Don’t send');
    await row('backup.txt').getByText('Cancelled').waitFor();
    expect(bodiesIn(tap)).toEqual([]);

    await pick(own);
    await press('Publish the key');
    await cards.waitFor();
    expect(bodiesIn(tap).map(({ body }) => body)).toEqual([own.buffer]);
  });

  test('dropped and pasted files are taken, also over a dialog, and names stay text', async () => {
    const { transfer, cards, sees, press } = await visit((await serve()).url);
    const name = '<img src=x onerror=alert(1)> & "é" 報告.txt';
    await transfer('paste', { 'pasted.txt': 'a' });
    await sees('Sent as it is');
    await press('Report a file');
    await transfer('drop', { [name]: 'b' });
    await sees('Added 1 file to the uploads');
    await press('Close');
    await cards.nth(1).waitFor();
    expect(await namesOn(cards)).toEqual([name, 'pasted.txt']);
    expect(await cards.locator('img').count()).toBe(0);

    await transfer('drop', { 'twin.txt': 'a' });
    await sees(
      'You already had the same content as “pasted.txt”. It is listed once, as “twin.txt”',
    );
  });

  test.each(['dropped', 'chosen'])('a %s folder goes whole, but for hidden files', async (how) => {
    const folder = scratchFolder(onTestFinished);
    for (const path of ['a.txt', 'in/deep/b.txt', '.env', 'in/.git/config']) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), path);
    }
    const { page, cards, sees } = await visit((await serve()).url);
    if (how === 'chosen') await page.locator('#folder').setInputFiles(folder);
    else {
      const browser = await page.context().newCDPSession(page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await browser.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    }
    await sees('Left out 2 hidden items');
    await sees('Uploaded 2 of 2 files');
    expect(await namesOn(cards)).toEqual(['a.txt', 'b.txt']);
  });

  test('a refusal says why and what a visitor can do, and stops no other file', async () => {
    const server = await serve({ BUZZ_MAX_FILE_BYTES: '1500000', BUZZ_MEDIA_QUOTA_BYTES: '20000' });
    const { pick, sees, row } = await visit(server.url);
    const photo = fixture('photo.jpg');
    const cut = Buffer.concat([photo.subarray(0, 5000), photo.subarray(-2)]);
    await pick(
      note('x'.repeat(1_600_000), 'large.txt'),
      note('y'.repeat(1_200_000), 'over-quota.txt'),
      { name: 'cut.jpg', mimeType: 'image/jpeg', buffer: cut },
      note('fits'),
    );
    await sees('Uploaded 1 of 4 files · 3 failed');
    expect(await row('large.txt').innerText()).toMatch(/over the limit.*Make it smaller\.$/);
    expect(await row('cut.jpg').innerText()).toMatch(/copy or export it again\.$/);
    expect(await row('over-quota.txt').innerText()).toMatch(/Delete some files.*Try again$/s);
  });

  test('no advice is meant for the operator, or would carry metadata along', async () => {
    const { url } = await serve({ BUZZ_MEDIA_POLICY: 'buzz', PATH: '' });
    const { page, pick, sees } = await visit(url);
    await pick('refused/hevc.mp4', 'refused/untagged.mp3');
    await sees('2 failed');
    await sees('Export it as MP4 with H.264');
    expect(await page.locator('main').innerText()).not.toMatch(/apt|install|ZIP|PUT/);
  });
});
