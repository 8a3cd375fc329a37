import { scratchFolder } from '@buzz/test-support';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { decrypt, encrypt } from 'nostr-tools/nip49';
import { getPublicKey } from 'nostr-tools/pure';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { importText, pickFile, typePassphrase } from '../../test/pairing.ts';
import { startSigner } from '../../test/signer.ts';
import { clientOf, newUser } from '../../test/users.ts';
import { serve } from '../../test/servers.ts';
import { describeInChromium, extensionFor } from '../../test/visits.ts';

const PASSPHRASE = 'cörrect horse ';

describeInChromium((visit) => {
  test('a passphrase is set, changed and removed, and closing its dialog sets none', async () => {
    const tab = await visit((await serve()).url);
    const { page, pick, cards, press, sees, stored } = tab;
    await pick('photo.jpg');
    await cards.waitFor();
    await sees('saved in this browser, encrypted');

    await page.evaluate(() => {
      window.Worker = class extends Worker {
        terminate() {
          window.wasStopped = true;
          super.terminate();
        }
      };
    });
    await press('Manage keys');
    await tab.expectAccessible();
    await press('Set a passphrase');
    await page.evaluate(() => {
      for (const input of document.querySelectorAll('dialog input')) input.value = 'never mind';
      document.querySelector('dialog form').requestSubmit();
      window.wasStopped = false;
      document.querySelector('dialog [aria-label=Close]').click();
    });
    await page.waitForFunction(() => window.wasStopped);
    expect(await stored()).not.toContain('ncryptsec');

    await press('Manage keys');
    await press('Set a passphrase');
    await page.getByLabel('Passphrase', { exact: true }).fill('the first one');
    await page.getByLabel('The same again').fill('something else');
    await press('Save');
    await sees('The two passphrases differ');
    await typePassphrase(tab, 'the first one', 'Save');
    await sees('under your passphrase');
    await press('Manage keys');
    await press('Change passphrase');
    await typePassphrase(tab, PASSPHRASE, 'Save');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });

    await page.reload();
    await pick('lossy.webp');
    await sees('Waiting for you to unlock your key');
    await typePassphrase(tab, 'the first one', 'Unlock');
    await sees('The passphrase does not open this key');
    await typePassphrase(tab, PASSPHRASE, 'Unlock');
    await cards.nth(1).waitFor();

    await press('Manage keys');
    await press('Remove passphrase');
    await sees('with no passphrase');
    await page.reload();
    await cards.nth(1).waitFor();
    expect(await stored()).not.toContain('sec1');
  });

  test('an encrypted backup restores the key and its files in another browser', async () => {
    const { url } = await serve();
    const [old, fresh] = [await visit(url), await visit(url)];
    await old.pick('photo.jpg');
    await old.cards.waitFor();
    await old.press('Manage keys');
    await old.press('Download a backup');
    await old.expectAccessible();
    const [download] = await Promise.all([
      old.page.waitForEvent('download'),
      typePassphrase(old, PASSPHRASE, 'Download'),
    ]);
    const backup = readFileSync(await download.path(), 'utf8');
    expect(npubEncode(getPublicKey(decrypt(backup.trim(), PASSPHRASE)))).toBe(await old.npub());

    await fresh.press('Import a key');
    await fresh.expectAccessible();
    await pickFile(fresh, 'Choose a file', Buffer.from(`\uFEFF${backup}\r\n`, 'utf16le'));
    await typePassphrase(fresh, PASSPHRASE, 'Unlock');
    await fresh.press('Done');
    await fresh.cards.waitFor();
    await fresh.page.reload();
    await fresh.sees('It is locked');
  });

  test('keys as the first release stored them open, and the one in clear is encrypted', async () => {
    const [plain, locked] = [newUser(), newUser()];
    const items = {
      [`buzz.key.${plain.pubkey}`]: nsecEncode(plain.key),
      [`buzz.key.${locked.pubkey}`]: encrypt(locked.key, PASSPHRASE, 8),
      'buzz.extension': newUser().pubkey,
      'buzz.choice': plain.pubkey,
    };
    const server = await serve();
    await clientOf(plain, server).upload(Buffer.from('a note'));
    const localStorage = Object.entries(items).map(([name, value]) => ({ name, value }));
    const tab = await visit(server.url, {
      storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] },
    });
    await tab.cards.waitFor();
    expect(await tab.stored()).not.toMatch(/"nsec1/);

    await tab.page.reload();
    await tab.cards.waitFor();
    expect(await tab.npub()).toBe(npubEncode(plain.pubkey));
    await tab.press('Manage keys');
    await tab.sees('In your extension');
    await tab.page
      .getByRole('listitem')
      .filter({ hasText: 'under a passphrase' })
      .getByText('Use this key')
      .click();
    await tab.press('Done');
    await typePassphrase(tab, PASSPHRASE, 'Unlock');
    await tab.sees('open until you leave');
    expect(await tab.npub()).toBe(npubEncode(locked.pubkey));
  });

  test("an imported key is in none of the browser's files, and outlasts a restart", async () => {
    const [{ url }, { key, pubkey }] = [await serve(), newUser()];
    const chromium = (await visit(url)).page.context().browser().browserType();
    const profile = scratchFolder(onTestFinished);
    async function inProfile(use) {
      const args = ['--disable-background-networking', '--disable-component-update'];
      const context = await chromium.launchPersistentContext(profile, {
        executablePath: which.sync('chromium'),
        args,
      });
      onTestFinished(() => context.close());
      const page = await context.newPage();
      await page.goto(url);
      await use(page);
      await page.getByTitle(npubEncode(pubkey)).first().waitFor();
      await context.close();
    }
    const hex = Buffer.from(key).toString('hex');
    await inProfile((page) =>
      importText(
        { page, press: (name) => page.getByRole('button', { name, exact: true }).click() },
        hex,
      ),
    );
    await inProfile(() => {});

    const files = readdirSync(profile, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
    const isOnDisk = (text) =>
      ['utf8', 'utf16le'].some((as) => files.some((file) => file.includes(Buffer.from(text, as))));
    expect([pubkey, hex, nsecEncode(key), key].map(isOnDisk)).toEqual([true, false, false, false]);
  });

  test('forgetting a key reaches a tab that has unlocked it', async () => {
    const tab = await visit((await serve()).url);
    await importText(tab, encrypt(newUser().key, PASSPHRASE, 8));
    await typePassphrase(tab, PASSPHRASE, 'Unlock');
    await tab.press('Done');
    const other = await tab.page.context().newPage();
    await other.goto(tab.page.url());
    for (const name of ['Manage keys', 'Forget', 'Forget it'])
      await other.getByRole('button', { name, exact: true }).click();
    await tab.button('Make a key now').waitFor();
    expect(await tab.stored()).not.toContain('ncryptsec');
  });

  test('a remote signer signs, also after a reload, and may refuse', async () => {
    const user = newUser();
    const { relay, address } = await startSigner(user);
    const tab = await visit((await serve({ BUZZ_MEDIA_PAIR_RELAY_URL: relay })).url);
    await importText(tab, address.replace('once', 'wrong'));
    await tab.sees('Your signer declined: not paired');
    await tab.press('Close');
    await importText(tab, address);
    await tab.press('Done');
    await tab.pick('photo.jpg');
    await tab.cards.waitFor();
    await tab.page.reload();
    await tab.cards.waitFor();
    expect(await tab.npub()).toBe(npubEncode(user.pubkey));
  });

  test('two tabs share a key, and a new key leaves the old one within reach', async () => {
    const server = await serve();
    const { page, press, npub, pick, cards, sees } = await visit(server.url);
    const other = await page.context().newPage();
    await other.goto(server.url);
    await page.bringToFront();
    await pick('photo.jpg');
    await cards.waitFor();
    const first = await npub();
    expect(await other.locator('.npub').getAttribute('title')).toBe(first);

    await press('Manage keys');
    await press('Make a new key');
    await expect.poll(npub).not.toBe(first);
    await page.reload();
    await sees('What you upload appears here');
    expect(await npub()).not.toBe(first);
    await press('Manage keys');
    await page.getByRole('listitem').filter({ hasText: 'In use' }).getByText('Forget').click();
    await sees('never list or delete them again');
    await press('Forget it');
    await cards.waitFor();
    expect(await npub()).toBe(first);
  });

  test('a browser that keeps nothing still uploads, and says where the key is', async () => {
    function block() {
      for (const name of ['localStorage', 'indexedDB'])
        Object.defineProperty(window, name, { get: () => null.blocked });
    }
    const before = (page) => page.addInitScript(block);
    const { pick, cards, sees } = await visit((await serve()).url, { before });
    await pick('photo.jpg');
    await sees('only in this tab’s memory');
    expect(await cards.innerText()).toContain('photo.jpg');
  });

  test('an extension signs, is remembered, may decline, and cannot be linked', async () => {
    const user = newUser();
    let isDeclining = true;
    const extension = extensionFor(user, ({ tags }) => {
      if (isDeclining && tags[0][1] === 'upload') throw new Error('not now');
    });
    const { page, pick, press, sees, cards, npub, button, stored } = await visit(
      (await serve()).url,
      extension,
    );
    await sees('asks your extension');
    await pick('photo.jpg');
    await sees('Your extension declined: not now');
    isDeclining = false;
    await press('Try again');
    await cards.waitFor();

    await page.reload();
    await cards.waitFor();
    expect(await npub()).toBe(npubEncode(user.pubkey));
    expect(await stored()).not.toContain('nsec');
    await sees('cannot link another device');
    expect(await button('Link another device').isDisabled()).toBe(true);
  });
});
