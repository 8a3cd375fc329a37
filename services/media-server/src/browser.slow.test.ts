import { fixture, hasProgram } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { remove, share, someone, upload } from '../test/client.ts';
import { serve } from '../test/servers.ts';

const SCRIPT = `console.log('a script ran')`;
const FILES = {
  'text/html': `<!doctype html><script>${SCRIPT}</script>`,
  'image/svg+xml': `<svg xmlns="http://www.w3.org/2000/svg"><script>${SCRIPT}</script></svg>`,
  'text/javascript': SCRIPT,
};

/** Another site, which embeds a URL in the way that its path names, and serves the files as what they are. */
async function otherSite() {
  const site = createServer(({ url }, answer) => {
    const { pathname, searchParams } = new URL(url, 'http://site');
    const type = searchParams.get('type');
    if (type) return answer.setHeader('content-type', type).end(FILES[type]);
    const tag = pathname.slice(1);
    const target = searchParams.get('url');
    answer
      .setHeader('content-type', 'text/html')
      .end(`<${tag} src="${target}" data="${target}"></${tag}>`);
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  return `http://127.0.0.1:${site.address().port}`;
}

describe.skipIf(!hasProgram('chromium'))('in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function newPage() {
    const context = await browser.newContext();
    onTestFinished(() => context.close());
    return context.newPage();
  }

  test('no script of an upload runs by link, frame or script src, as it does from a plain server', async () => {
    const [server, site, page] = await Promise.all([serve(), otherSite(), newPage()]);
    let hasRun;
    page.on('console', (message) => (hasRun ||= message.text() === 'a script ran'));
    async function waysItRuns(url) {
      const ways = [];
      for (const way of ['link', 'iframe', 'object', 'script']) {
        hasRun = false;
        await page
          .goto(way === 'link' ? url : `${site}/${way}?${new URLSearchParams({ url })}`)
          .catch((error) => {
            if (!/Download is starting|ERR_ABORTED/.test(error.message)) throw error;
          });
        // Messages arrive in order, so this comes after any that the load caused.
        await page.evaluate(() => undefined);
        if (hasRun) ways.push(way);
      }
      return ways;
    }

    for (const [type, content] of Object.entries(FILES)) {
      const plainly = await waysItRuns(`${site}/?${new URLSearchParams({ type })}`);
      expect(plainly, type).toEqual(
        type === 'text/javascript' ? ['script'] : ['link', 'iframe', 'object'],
      );
      const bytes = Buffer.from(content);
      const options = { headers: { 'content-type': type }, scope: { name: 'report.html' } };
      const urls = [
        (await upload(server, bytes, options)).json.url,
        (await share(server, bytes)).json.url,
      ];
      for (const url of urls) expect(await waysItRuns(url), url).toEqual([]);
    }
  });

  test('a deleted file does not open from the cache, and its link shows a page', async () => {
    const [server, site, page] = await Promise.all([serve(), otherSite(), newPage()]);
    const photo = fixture('photo.jpg');
    const { url } = (await upload(server, photo)).json;
    async function widthShown() {
      await page.goto('about:blank');
      await page.goto(`${site}/img?${new URLSearchParams({ url })}`);
      return page.locator('img').evaluate((image) => image.naturalWidth);
    }
    expect(await widthShown()).toBe(800);
    await remove(server, photo);
    expect(await widthShown()).toBe(0);
    await page.goto(url);
    expect(await page.getByRole('heading').textContent()).toBe('There is nothing at this link');
  });

  test("an outsider plays a private community's recording by its link", async () => {
    const [server, page] = await Promise.all([
      serve({ BUZZ_MEDIA_MEMBERS: someone.pubkey }),
      newPage(),
    ]);
    const sound = fixture('refused/untagged.mp3');
    const { duration } = (await upload(server, sound)).json;
    await page.goto((await share(server, sound)).json.url);
    const played = await page.waitForFunction(() => document.querySelector('video')?.duration);
    expect(await played.jsonValue()).toBeCloseTo(duration, 0);
  });
});
