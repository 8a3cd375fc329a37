import { validate } from '@buzz/media-validation';
import { fixturePath, hasProgram } from '@buzz/test-support';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { operate, serve } from '../test/servers.ts';

/** Whatever Firefox would fetch for itself goes nowhere: it may resolve no name but `localhost`. */
const OFFLINE = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'dom.push.connection.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'app.normandy.enabled': false,
};

test.skipIf(!hasProgram('firefox-esr'))(
  'Firefox joins, cleans, uploads, plays and shares',
  async () => {
    const server = await serve();
    const browser = await launch({
      browser: 'firefox',
      executablePath: which.sync('firefox-esr'),
      extraPrefsFirefox: {
        ...OFFLINE,
        'media.autoplay.default': 0,
        'dom.events.testing.asyncClipboard': true,
      },
      timeout: 120_000,
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    const press = (text) => page.locator(`button::-p-text(${text})`).click();
    const sees = (text) =>
      page.waitForFunction((sought) => document.body.innerText.includes(sought), {}, text);

    await page.goto(server.url);
    await press('Make a key now');
    const npub = await (await page.waitForSelector('.npub')).evaluate(({ title }) => title);
    await operate(server, 'members', 'add', npub, '--name', 'Fox', '--role', 'member');
    async function standing() {
      const [, answer] = await Promise.all([
        page.reload(),
        page.waitForResponse((each) => each.url().endsWith('/me')),
      ]);
      return (await answer.json()).name;
    }
    await expect.poll(standing, { timeout: 120_000, interval: 1000 }).toBe('Fox');
    const reads = async () => (await (await fetch(`${server.url}/info`)).json()).reads;
    await expect.poll(reads, { timeout: 60_000 }).toBe('members');

    await page.reload();
    await sees('Files are for members');
    await sees('Drop or paste');
    const names = [
      'refused/untagged.mp3',
      'transparent.webp',
      'refused/video-with-gps.mp4',
      'refused/phone.jpg',
    ];
    await (await page.$('#files')).uploadFile(...names.map(fixturePath));
    await sees('Uploaded 4 of 4 files');
    await sees('Removed: location');
    await press('untagged.mp3');
    await page.waitForFunction(() => document.querySelector('audio')?.duration > 0);
    await page.keyboard.press('Escape');

    await page.type('[type=search]', 'phone');
    await page.waitForFunction(() => document.querySelectorAll('.card').length === 1);
    await page.locator('.card img[data-loaded=true]').hover();
    await press('Copy link');
    await sees('Copied');
    const answer = await fetch(await page.evaluate(() => navigator.clipboard.readText()));
    expect(await validate(new Uint8Array(await answer.arrayBuffer()))).toMatchObject({ ok: true });
    expect(faults).toEqual([]);
  },
);
