/** Draws docs/images/page.png from the fixtures: `npm run screenshot` in this service. */
import { fixture, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { launchChromium } from './chromium.ts';

const FILES = {
  'notes.txt': Buffer.from('Bring boots.\n'),
  'clip.mp4': fixture('refused/video-with-gps.mp4'),
  'summit.heic': fixture('refused/phone.heic'),
  'sunrise.jpg': fixture('refused/photo-with-gps.jpg'),
};

const env = {
  BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
  BUZZ_MEDIA_DATA_DIR: scratchFolder((remove) => process.on('exit', remove)),
};
const main = join(repositoryRoot, 'services/media-server/dist/main.js');
const server = new TestProcess(process.execPath, [main], { env });
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 1152, height: 720 },
    deviceScaleFactor: 1.5,
    reducedMotion: 'reduce',
  });
  await page.goto((await server.waitFor(/"url":"([^"]+)"/))[1]);
  for (const [name, buffer] of Object.entries(FILES)) {
    await page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: '' });
    if (name.endsWith('.heic')) await page.getByText('Send the original').click();
    await page.getByRole('link', { name }).waitFor();
  }
  await page.waitForFunction(
    () =>
      !document.querySelector('[data-loaded=false]') &&
      document.querySelector('video').readyState > 1,
  );
  const folder = join(repositoryRoot, 'docs/images');
  mkdirSync(folder, { recursive: true });
  await sharp(await page.screenshot({ fullPage: true }))
    .png({ compressionLevel: 9 })
    .toFile(join(folder, 'page.png'));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
