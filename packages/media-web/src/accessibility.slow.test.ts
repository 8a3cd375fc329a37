import { fixturePath } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { serve } from '../test/servers.ts';
import { codeOn, invite, paste, serveWithRelay } from '../test/pairing.ts';
import { describeInChromium } from '../test/visits.ts';

const FILES = [
  'refused/photo-with-gps.jpg',
  'video.mp4',
  'refused/phone.heic',
  'refused/picture.tif',
];

describeInChromium((visit) => {
  test('axe finds no fault, in light on a desk and in dark on a small phone', async () => {
    const { url } = await serveWithRelay();
    const desk = await visit(url, { colorScheme: 'light' });
    const phone = await visit(url, { colorScheme: 'dark', viewport: { width: 320, height: 640 } });
    const expectBothAccessible = () =>
      Promise.all([desk.expectAccessible(), phone.expectAccessible()]);

    for (const device of [desk, phone]) {
      await device.pick(...FILES);
      await device.cards.nth(1).waitFor();
      await device.sees('The server will see the original');
      await device.sees('image/tiff');
    }
    await expectBothAccessible();
    const uri = await invite(desk);
    await phone.press('Manage keys');
    await expectBothAccessible();
    await phone.press('Done');
    await paste(phone, uri);
    await Promise.all([codeOn(desk), codeOn(phone)]);
    await expectBothAccessible();
    await Promise.all([desk.press('Yes, approve'), phone.press('Yes, approve')]);
    await Promise.all([desk.sees('has your key now'), phone.sees('Received the key')]);
    await expectBothAccessible();
  });

  test('the keyboard alone uploads and deletes, and never loses its place', async () => {
    const { page, cards, sees } = await visit((await serve()).url);
    const focused = () =>
      page.evaluate(() => {
        const { ariaLabel, tagName, textContent } = document.activeElement;
        return ariaLabel ?? (tagName === 'BUTTON' ? textContent : tagName);
      });
    async function enter(name) {
      for (let tabs = 0; tabs < 12 && (await focused()) !== name; tabs++)
        await page.keyboard.press('Tab');
      expect(await focused()).toBe(name);
      await page.waitForFunction(() => document.activeElement.ariaDisabled !== 'true');
      await page.keyboard.press('Enter');
    }

    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), enter('Choose files')]);
    await chooser.setFiles(fixturePath('refused/photo-with-gps.jpg'));
    await page
      .locator('[aria-live]', { hasText: /is uploaded.*Removed: location/ })
      .waitFor({ state: 'attached' });
    await enter('Delete photo-with-gps.jpg');
    await sees('stops working');
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(await focused()).toBe('Delete photo-with-gps.jpg');
    await page.keyboard.press('Enter');
    await sees('stops working');
    await enter('Delete');
    await cards.waitFor({ state: 'detached' });
    expect(await focused()).toBe('SECTION');
  });
});
