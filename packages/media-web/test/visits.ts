import { fixturePath, hasProgram } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';

/** Controls that a finger would miss. A link within a sentence is exempt, as in WCAG 2.5.5. */
const smallTargets = () =>
  [...document.querySelectorAll('button, select, input, a:not(p a)')]
    .filter((control) => {
      const { width, height } = (control.closest('label') ?? control).getBoundingClientRect();
      return width > 1 && Math.min(width, height) < 44;
    })
    .map((control) => control.outerHTML);

/** One person's tab. Any test fails on a script error, or a breach of the security policy. */
async function visitIn(browser, url, { before, ...options } = {}) {
  const context = await browser.newContext({
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    ...options,
  });
  // Only a test that fails waits so long.
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const [faults, requests] = [[], []];
  context.on('request', (request) => requests.push(request));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()),
  );
  page.on('dialog', (dialog) => dialog.accept());
  onTestFinished(async () => {
    await context.close();
    const outside = requests
      .map((request) => request.url())
      .filter((to) => new URL(to).origin !== url);
    expect([...faults, ...outside]).toEqual([]);
  });
  await before?.(page);
  await page.goto(url);

  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  const press = (name) => button(name).last().click();
  return {
    page,
    requests,
    button,
    press,
    sees: (text) => page.locator('main, dialog, .toast').getByText(text).first().waitFor(),
    cards: page.getByRole('region', { name: 'Your files' }).getByRole('listitem'),
    /** The row of an upload, in any of its stages. */
    row: (name) => page.locator('.upload', { hasText: name }),
    /** Takes fixtures by name, or files as Playwright does. */
    pick: (...files) =>
      page
        .locator('#files')
        .setInputFiles(files.map((file) => (typeof file === 'string' ? fixturePath(file) : file))),
    /** Drops or pastes text files, given as `{ name: content }`. */
    transfer: (type, files) =>
      page.evaluate(
        ([how, texts]) => {
          const data = new DataTransfer();
          for (const [name, text] of Object.entries(texts)) data.items.add(new File([text], name));
          dispatchEvent(
            how === 'drop'
              ? new DragEvent(how, { dataTransfer: data })
              : new ClipboardEvent(how, { clipboardData: data }),
          );
        },
        [type, files],
      ),
    async copy(name) {
      await page.evaluate(() => navigator.clipboard.writeText(''));
      await press(name);
      const read = () => page.evaluate(() => navigator.clipboard.readText());
      await expect.poll(read, { timeout: 30_000 }).not.toBe('');
      return read();
    },
    npub: () => page.locator('.key-card .spread .npub').getAttribute('title'),
    stored: () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage])),
    async expectAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect(overflow).toBeLessThanOrEqual(0);
      expect(await page.evaluate(smallTargets)).toEqual([]);
    },
  };
}

/** Defines a suite whose argument opens a URL in a new browser context. */
export function describeInChromium(defineSuite) {
  describe.skipIf(!hasProgram('chromium'))('in Chromium', () => {
    let browser;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser.close());
    defineSuite((url, options) => visitIn(browser, url, options));
  });
}

/** A NIP-07 extension, which like a real one arrives after the page's script. */
export const extensionFor = (user, onSign = (_template) => {}) => ({
  async before(page) {
    await page.exposeFunction('signOutside', (template) => {
      onSign(template);
      return user.sign(template);
    });
    await page.addInitScript((pubkey) => {
      const nostr = { getPublicKey: async () => pubkey, signEvent: (event) => signOutside(event) };
      addEventListener('load', () => setTimeout(() => Object.assign(window, { nostr }), 50));
    }, user.pubkey);
  },
});

/** A text file, as `pick` takes it. */
export const note = (text, name = 'note.txt') => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});
