import { validate } from '@buzz/media-validation';
import { fixture } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import { npubEncode } from 'nostr-tools/nip19';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { newUser, someone, upload } from '../../test/users.ts';
import { serve } from '../../test/servers.ts';
import { describeInChromium, extensionFor } from '../../test/visits.ts';
import { wiretap } from '../../test/wiretap.ts';

const PHOTO = 'refused/photo-with-gps.jpg';
const VIDEO = 'refused/video-with-gps.mp4';
const SIDEWAYS = 'refused/phone.jpg';

const exifOf = async (name) => (await sharp(fixture(name)).metadata()).exif;
const fetchBytes = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const note = (text, name = 'note.txt') => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

const thumbnailWidth = (card) =>
  card.locator('img[data-loaded=true]').evaluate((image) => image.naturalWidth);

describeInChromium((visit) => {
  test.each(['localhost', '127.0.0.1'])('at %s: upload, copy, reload and delete', async (host) => {
    const server = await serve();
    const { page, pick, sees, copy, cards, press } = await visit(
      server.url.replace('127.0.0.1', host),
    );
    await pick(PHOTO);
    await sees('Removed: location');
    const link = await copy('Copy link');
    expect(await validate(await fetchBytes(link))).toMatchObject({
      ok: true,
      file: { width: 160 },
    });

    await page.reload();
    expect(await thumbnailWidth(cards)).toBe(160);
    await press(/^Delete /);
    await press('Keep it');
    expect((await fetch(link)).status).toBe(200);
    await press(/^Delete /);
    await press('Delete');
    await sees('What you upload appears here');
    expect((await fetch(link)).status).toBe(404);
  });

  test('no location reaches the wire until the user agrees to send an original', async () => {
    const tap = await wiretap(await serve());
    const { pick, sees, cards, press, button, copy } = await visit(tap.url);
    const secrets = [await exifOf(PHOTO), await exifOf(SIDEWAYS), Buffer.from('loci')];
    expect(fixture(VIDEO).includes('loci')).toBe(true);
    const leaks = () => secrets.map((secret) => tap.sent().includes(secret));

    await pick(PHOTO, SIDEWAYS, 'refused/phone.heic', VIDEO);
    await button('Send 2 originals').waitFor();
    await sees(/It holds: location, camera serial number/);
    await cards.nth(1).waitFor();
    await press('Don’t send');
    await pick(SIDEWAYS, 'photo.jpg');
    await cards.nth(2).waitFor();
    await sees('The server will see the original');
    expect(leaks()).toEqual([false, false, false]);
    expect(tap.sent().toString('latin1')).not.toMatch(/(?:PUT|HEAD) \/media|phone\.|with-gps/);

    await press('Send the original');
    await sees(/Cleaned by the server. Removed: location, camera serial number.* It was .*turned/);
    expect(leaks()).toEqual([false, true, false]);
    const link = await cards.first().getByRole('link').getAttribute('href');
    expect(await validate(await fetchBytes(link))).toMatchObject({
      ok: true,
      file: { width: 1200 },
    });
    expect(await copy('Copy link')).toMatch(/^http:\/\/localhost:\d+\/media\/[\da-f]{64}\./);
  });

  test('a dropped or pasted file is taken, and its name stays text', async () => {
    const { page, cards, sees } = await visit((await serve()).url);
    const name = '<img src=x onerror=alert(1)> & "é".txt';
    await page.evaluate((hostile) => {
      const holding = (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(file);
        return transfer;
      };
      dispatchEvent(new DragEvent('drop', { dataTransfer: holding(new File(['a'], hostile)) }));
      dispatchEvent(
        new ClipboardEvent('paste', { clipboardData: holding(new File(['b'], 'pasted')) }),
      );
    }, name);
    await cards.nth(1).waitFor();
    await sees('Sent as it is');
    expect((await cards.getByRole('heading').allTextContents()).sort()).toEqual([name, 'pasted']);
    expect(await cards.locator('img').count()).toBe(0);
  });

  test("a refusal says why, by the server's own limits, and stops no other file", async () => {
    const server = await serve({ BUZZ_MAX_FILE_BYTES: '1500000', BUZZ_MEDIA_QUOTA_BYTES: '1000' });
    const { pick, sees, cards, requests } = await visit(server.url);
    await pick(
      note('<!doctype html><html></html>', 'page.html'),
      note('x'.repeat(1_600_000)),
      note('y'.repeat(1_200_000)),
      note('fits'),
    );
    await sees('It could run as code');
    await sees('over the limit of 1500000 bytes');
    await sees('of its 1000 bytes');
    await cards.waitFor();
    expect(requests.filter((request) => request.method() === 'PUT')).toHaveLength(1);
  });

  test('an upload waits for a busy server, and can be tried again after a failure', async () => {
    const { page, pick, sees, press, cards } = await visit((await serve()).url);
    await page.route('**/upload', (route) => route.abort(), { times: 1 });
    await pick(note('twice'));
    await sees('could not be reached');
    const busy = { status: 429, headers: { 'Retry-After': '1' } };
    await page.route('**/upload', (route) => route.fulfill(busy), { times: 1 });
    await press('Try again');
    await cards.waitFor();
    expect(await cards.innerText()).toContain('note.txt');
  });

  test('a picture that the server finds damaged is not offered again', async () => {
    const { pick, sees, button } = await visit((await serve()).url);
    const photo = fixture('photo.jpg');
    const buffer = Buffer.concat([photo.subarray(0, 5000), photo.subarray(-2)]);
    await pick({ name: 'cut.jpg', mimeType: 'image/jpeg', buffer });
    await sees('The file is damaged');
    expect(await button('Try again').count()).toBe(0);
  });

  test('the blurhash shows until the thumbnail has come', async () => {
    const { page, pick, cards } = await visit((await serve()).url);
    const held = new Promise((resolve) => void page.route('**/*.thumb.jpg', resolve));
    await pick('photo.jpg');
    const route = await held;
    const [red, , blue] = await cards
      .locator('canvas')
      .evaluate((canvas) => [...canvas.getContext('2d').getImageData(2, 0, 1, 1).data]);
    expect(blue).toBeGreaterThan(red + 40);
    const opacity = () => cards.locator('img').evaluate((image) => getComputedStyle(image).opacity);
    expect(await opacity()).toBe('0');
    await route.continue();
    expect([await thumbnailWidth(cards), await opacity()]).toEqual([320, '1']);
  });

  test('a long list comes in pages', async () => {
    const server = await serve();
    for (let count = 0; count < 26; count++) await upload(server, Buffer.from(`note ${count}`));
    const { press, cards, button } = await visit(server.url, extensionFor(someone));
    await press('Use my extension');
    await button('Show older files').waitFor();
    expect(await cards.count()).toBe(24);
    await press('Show older files');
    await cards.nth(25).waitFor();
    expect([await cards.count(), await button('Show older files').count()]).toEqual([26, 0]);
  });

  test('where reads are private, a member sees, downloads and deletes', async () => {
    const [member, verbs] = [newUser(), []];
    const server = await serve({
      BUZZ_MEDIA_MEMBERS: member.pubkey,
      BUZZ_REQUIRE_MEDIA_GET_AUTH: 'true',
    });
    await upload(server, fixture('lossy.webp'), { user: member });
    const extension = extensionFor(member, ({ tags }) => verbs.push(tags[0][1]));
    const { page, pick, cards, press, sees, button, copy } = await visit(server.url, extension);
    await button('Use my extension').waitFor();
    await pick('photo.jpg');
    await cards.nth(1).waitFor();
    expect([await thumbnailWidth(cards.first()), await thumbnailWidth(cards.last())]).toEqual([
      320, 64,
    ]);
    expect((await fetch(await copy('Copy link'))).status).toBe(401);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press(/^Download .*webp/),
    ]);
    expect(readFileSync(await download.path())).toEqual(fixture('lossy.webp'));
    await press('Delete photo.jpg');
    await press('Delete');
    await cards.nth(1).waitFor({ state: 'detached' });
    await sees('Links open only for members');
    expect(verbs.sort((a, b) => a.localeCompare(b))).toEqual(['delete', 'get', 'list', 'upload']);
  });

  test('a key that is not a member is told its npub, and no original is sent in vain', async () => {
    const stranger = newUser();
    const server = await serve({
      BUZZ_MEDIA_MEMBERS: someone.pubkey,
      BUZZ_MEDIA_CONVERT_VIDEO: 'false',
    });
    const { press, sees, pick, copy, requests } = await visit(server.url, extensionFor(stranger));
    await press('Use my extension');
    await sees(`Ask its operator to add ${npubEncode(stranger.pubkey)}`);
    expect(await copy('Copy npub')).toBe(npubEncode(stranger.pubkey));
    await pick(SIDEWAYS, 'refused/hevc.mp4');
    await sees('which this server does not do');
    await press('Send the original');
    await sees('This key is not a member here');
    expect(requests.filter((request) => request.method() === 'PUT')).toEqual([]);
  });

  test('a picture without its end marker is offered to the server, for that reason', async () => {
    const { page, cards, sees, press } = await visit((await serve()).url);
    const buffer = Buffer.from(fixture('photo.jpg')).subarray(0, -2);
    const file = { name: 'a.jpg', mimeType: 'image/jpeg', buffer };
    await page.locator('input[type=file]').setInputFiles(file);
    await sees('Ends early');
    await press('Send the original');
    await cards.waitFor();
    expect(await cards.textContent()).toContain('Cleaned by the server');
  });
});
