import { fixture, fixturePath } from '@buzz/test-support';
import { nsecEncode } from 'nostr-tools/nip19';
import { expect, test } from 'vitest';
import { serve } from '../test/servers.ts';
import { newUser } from '../test/users.ts';
import { describeInChromium, note } from '../test/visits.ts';

const DEVICES = {
  'light on a desk': { colorScheme: 'light' },
  'dark on a small phone': { colorScheme: 'dark', viewport: { width: 320, height: 640 } },
};

describeInChromium((visit) => {
  test.each(Object.keys(DEVICES))(
    'axe finds no fault, and no target is small, in %s',
    async (device) => {
      const { page, pick, sees, press, expectAccessible } = await visit(
        (await serve()).url,
        DEVICES[device],
      );
      await pick(
        { name: 'photo.jpg', mimeType: '', buffer: fixture('refused/photo-with-gps.jpg') },
        { name: 'cut.png', mimeType: '', buffer: fixture('palette.png').subarray(0, 40) },
        note(nsecEncode(newUser().key)),
      );
      await sees('Uploaded 1 of 3 files · 1 failed');
      await page.getByLabel('Select photo.jpg').check();
      await expectAccessible();
      await press('photo.jpg');
      await expectAccessible();
      await page.getByRole('dialog').getByRole('button', { name: 'Share' }).click();
      await press('Make a link');
      await sees('Until');
      await expectAccessible();
      await press('Close');
      await press('Shared links');
      await press('End the link to photo.jpg');
      await sees('You have no links that still work');
    },
  );

  test('the keyboard alone uploads and deletes, and never loses its place', async () => {
    const { page, cards, sees } = await visit((await serve()).url);
    const focused = () =>
      page.evaluate(() => {
        const { ariaLabel, tagName, textContent } = document.activeElement;
        return ariaLabel ?? (tagName === 'BUTTON' ? textContent : tagName);
      });
    async function enter(name) {
      for (let tabs = 0; tabs < 24 && (await focused()) !== name; tabs++)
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
