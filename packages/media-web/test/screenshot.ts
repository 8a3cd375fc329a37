/** Draws docs/images/page.png from the fixtures: `npm run screenshot` in this package. */
import { fixture, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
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

const EARLIER = {
  'voice memo.mp3': fixture('refused/untagged.mp3'),
  'route.txt': Buffer.from('Left at the second summit.'),
  'summit.heic': fixture('refused/phone.heic'),
};
const LATEST = {
  'moonrise.png': await night
    .withExif({ IFD0: { Software: 'Example', Artist: 'Example' } })
    .png()
    .toBuffer(),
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
  async function upload(files) {
    for (const [name, buffer] of Object.entries(files)) {
      await page.locator('#files').setInputFiles({ name, buffer, mimeType: '' });
      await page.locator('.card', { hasText: name.split('.')[0] }).waitFor();
    }
  }
  await page.goto((await server.waitFor(/"url":"([^"]+)"/))[1]);
  await upload(EARLIER);
  await page.getByRole('button', { name: 'Clear' }).click();
  await upload(LATEST);
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => !document.querySelector('[data-loaded=false]'));
  await sharp(await page.screenshot({ fullPage: true }))
    .png({ compressionLevel: 9 })
    .toFile(join(repositoryRoot, 'docs/images/page.png'));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
