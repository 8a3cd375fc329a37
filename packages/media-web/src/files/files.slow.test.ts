import { fixture } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from '../../test/servers.ts';
import { clientOf, newUser, someone } from '../../test/users.ts';
import { describeInChromium, extensionFor, note } from '../../test/visits.ts';

const PRIVATE = { BUZZ_MEDIA_MEMBERS: someone.pubkey };

/** Uploading so many would take a minute. Paging on a real server has a test of its own. */
function listOf(count) {
  const files = Array.from({ length: count }, (_, n) => {
    const sha256 = createHash('sha256').update(String(n)).digest('hex');
    const name = n === count - 2 ? 'Re\u0301sume\u0301 final.txt' : `note ${n}.txt`;
    return { sha256, name, url: `http://localhost/${sha256}.txt`, size: n, uploaded: 2e9 - n };
  });
  return (route) => {
    const query = new URL(route.request().url()).searchParams;
    const start = files.findIndex(({ sha256 }) => sha256 === query.get('cursor')) + 1;
    return route.fulfill({ json: files.slice(start, start + Number(query.get('limit'))) });
  };
}

describeInChromium((visit) => {
  async function visitAs(user, server, onSign) {
    const tab = await visit(server.url, extensionFor(user, onSign));
    await tab.press('Use my extension');
    return tab;
  }

  test('of 5,000 files only those near the screen are drawn, and a search finds any', async () => {
    const { page, press, sees, cards } = await visit((await serve()).url, extensionFor(someone));
    await page.route('**/list/*', listOf(5000));
    await press('Use my extension');
    await sees('The newest 100 files');
    await page.getByRole('searchbox').fill('FINAL resume');
    await sees(/^1 file$/);
    expect(await cards.innerText()).toContain('final.txt');

    await page.getByRole('searchbox').clear();
    await sees('5,000 files');
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await sees('note 4999.txt');
    expect(await cards.count()).toBeLessThan(60);
    await page.getByLabel('Select note 4999.txt').check();
    await page.getByLabel('Select note 4996.txt').click({ modifiers: ['Shift'] });
    await sees('4 selected');
    await press('Select all');
    await sees('5,000 selected');
  });

  test('older files come as they are scrolled to, and many are shared or deleted at once', async () => {
    const server = await serve({ BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1000' });
    const client = clientOf(someone, server);
    for (let n = 0; n < 104; n++) await client.upload(Buffer.from(`${n}`), { name: `n${n}.txt` });
    const { page, press, sees, copy, button } = await visitAs(someone, server);
    await sees('The newest 100 files');
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await sees(/^104 files/);

    await page.getByRole('searchbox').fill('n10');
    await page.getByLabel('Select n10.txt').check();
    await press('Select all');
    await sees('5 selected');
    await press('Share');
    await press('Make links');
    await button('Make links').waitFor({ state: 'detached' });
    const lines = (await copy('Copy all')).split('\n').map((line) => line.split(': '));
    const opened = () => Promise.all(lines.map(([, url]) => fetch(url)));
    const texts = await Promise.all((await opened()).map((answer) => answer.text()));
    expect(texts.map((text) => `n${text}.txt`)).toEqual(lines.map(([name]) => name));
    await press('Close');
    await press('Delete');
    await sees('Delete 5 files?');
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await sees('Deleted 5 files');
    expect(await client.list()).toHaveLength(99);
    expect((await opened()).map(({ status }) => status)).toEqual(Array(5).fill(404));
  });

  test('where reads are private, the viewer shows, plays, renames and downloads', async () => {
    const verbs = [];
    const { page, pick, press, sees, cards } = await visitAs(
      someone,
      await serve(PRIVATE),
      ({ tags }) => verbs.push(tags[0][1]),
    );
    for (const name of ['refused/untagged.mp3', 'video.mp4', 'lossy.webp']) {
      await pick(name);
      await cards.getByText(name.split('/').at(-1)).waitFor();
    }
    await cards.first().locator('img[data-loaded=true]').waitFor();
    await press('lossy.webp');
    await page.waitForFunction(() => document.querySelector('.full-view img')?.naturalWidth === 64);
    await press('Rename');
    await page.getByLabel('Name', { exact: true }).fill('صورة «1».webp');
    await press('Save');
    await page.getByRole('dialog', { name: 'صورة «1».webp' }).waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
    expect(download.suggestedFilename()).toBe('صورة «1».webp');
    expect(readFileSync(await download.path())).toEqual(fixture('lossy.webp'));

    for (const player of ['video', 'audio']) {
      await page.keyboard.press('ArrowRight');
      await page.waitForFunction(
        (tag) => document.querySelector(`.full-view ${tag}`)?.currentTime > 0,
        player,
      );
    }
    await sees('untagged.mp3');
    expect(verbs.filter((verb) => verb !== 'upload').sort((a, b) => a.localeCompare(b))).toEqual([
      'get',
      'list',
    ]);
  });

  test('HTML and SVG are only ever downloaded', async () => {
    const { page, pick, press, cards, requests } = await visit((await serve()).url);
    const script = '<script>localStorage.ran = 1</script>';
    await pick(
      note(`<!doctype html><html>${script}</html>`, 'report.html'),
      note(`<svg xmlns="http://www.w3.org/2000/svg">${script}</svg>`, 'chart.svg'),
    );
    await cards.nth(1).waitFor();
    for (const name of ['report.html', 'chart.svg']) {
      await press(name);
      const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
      expect([download.suggestedFilename(), download.url()]).toEqual([
        name,
        expect.stringMatching(/^http/),
      ]);
      expect(await page.locator('dialog :is(img, iframe, object, embed)').count()).toBe(0);
      await press('Close');
    }
    expect(requests.filter((request) => request.url().startsWith('blob:'))).toEqual([]);
    expect(await page.evaluate(() => localStorage.ran)).toBeUndefined();
  });

  test('a delete says so when another owner keeps the address alive', async () => {
    const server = await serve();
    await clientOf(newUser(), server).upload(Buffer.from('both'));
    const { page, pick, press, sees } = await visit(server.url);
    await pick(note('both'));
    await press('Delete note.txt');
    await press('Delete');
    await sees('the file’s address still opens');
    expect(await page.getByText('Deleted').count()).toBe(0);
  });

  test('a second tab follows at once, and a tab that is looked at again catches up', async () => {
    const server = await serve();
    const { page, pick, press, cards } = await visit(server.url);
    await pick(note('one', 'one.txt'));
    await cards.waitFor();
    const other = await page.context().newPage();
    await other.goto(server.url);
    await other.getByText('one.txt').waitFor();
    await page.bringToFront();
    await pick(note('two', 'two.txt'));
    await press('Delete one.txt');
    await press('Delete');
    await other.getByText('one.txt').waitFor({ state: 'detached' });
    expect(await other.locator('.card .name').allTextContents()).toEqual(['two.txt']);

    const away = await visitAs(someone, server);
    await away.sees('What you upload appears here');
    await clientOf(someone, server).upload(Buffer.from('three'), { name: 'three.txt' });
    await away.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await away.sees('three.txt');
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
    await cards.locator('img[data-loaded=true]').waitFor();
    expect(await opacity()).toBe('1');
  });
});
