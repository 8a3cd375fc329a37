/** Draws docs/images/page.png from the fixtures: `npm run screenshot` in this package. */
import { fixture, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';

const GPS = { IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '0/1 0/1 1/1' } };
const photo = () => sharp(fixture('photo.jpg'));
const dusk = photo().flop().linear([1.05, 0.55, 0.75], [25, 5, 15]);
const night = photo().recomb([
  [0.85, 0, -0.1],
  [0.85, 0.1, -0.1],
  [0.75, 0, 0.35],
]);

const FILES = {
  'route.txt': Buffer.from('Left at the second summit.'),
  'moonrise.png': await night
    .withExif({ IFD0: { Software: 'Example', Artist: 'Example' } })
    .png()
    .toBuffer(),
  'summit.heic': fixture('refused/phone.heic'),
  'dusk.jpg': await dusk
    .withExif({ ...GPS, IFD2: { BodySerialNumber: '0001' } })
    .jpeg()
    .toBuffer(),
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
  await page.waitForFunction(() => !document.querySelector('[data-loaded=false]'));
  const folder = join(repositoryRoot, 'docs/images');
  mkdirSync(folder, { recursive: true });
  await sharp(await page.screenshot({ fullPage: true }))
    .png({ compressionLevel: 9 })
    .toFile(join(folder, 'page.png'));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
