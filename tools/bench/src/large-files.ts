// Large files of each kind, as the bytes that a person would hand to a command or the page.
import { runVideoTool } from '@buzz/test-support';
import { docxParts, pdfOf, streamOf, zipOf } from '@buzz/test-support/documents';
import { randomBytes, randomUUID } from 'node:crypto';
import { closeSync, openSync, statSync, writeSync } from 'node:fs';
import { deflateSync } from 'node:zlib';

const LOCATED = '-metadata location=+48.8584+002.2945/ -metadata artist=Ann';

const count = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

/** Encodes a few seconds, and repeats them without encoding again. */
function writeLooped(path: string, source: string, loops: number): void {
  const short = path.replace(/\.\w+$/, '.short$&');
  runVideoTool('ffmpeg', source, short);
  runVideoTool(
    'ffmpeg',
    `-stream_loop ${loops - 1} -i`,
    short,
    ...`-c copy ${LOCATED}`.split(' '),
    path,
  );
}

/** About 200 MB: 100 s of 1080p at a phone's bit rate, with sound, and with its index last. */
export const writeVideo = (path: string): void =>
  writeLooped(
    path,
    '-f lavfi -i testsrc2=size=1920x1080:rate=30:duration=2,noise=alls=8:allf=t -f lavfi -i sine=duration=2 ' +
      '-c:v libx264 -preset ultrafast -b:v 16M -maxrate 16M -bufsize 4M',
    50,
  );

/** An hour at 192 kbit/s. */
export const writeMp3 = (path: string): void =>
  writeLooped(path, '-f lavfi -i anoisesrc=duration=10 -ac 2 -b:a 192k', 360);

/** Changes a few bytes of one frame, so that the video is new to a server. */
export function renewVideo(path: string): void {
  const descriptor = openSync(path, 'r+');
  writeSync(descriptor, randomUUID(), Math.floor(statSync(path).size / 2));
  closeSync(descriptor);
}

/** 500 pages of text, the first of which each show one of the photos. */
export function reportOf(photos: readonly Buffer[]): Buffer {
  const pages = count(500, (page) => {
    const lines = count(50, () => `(${randomBytes(40).toString('hex')})'`).join('');
    const picture = page < photos.length ? `/XObject<</P ${1004 + page} 0 R>>` : '';
    const drawing = `BT/F 9 Tf 12 TL 40 800 Td${lines}ET${picture && ' 200 0 0 150 40 20 cm/P Do'}`;
    return [
      `<</Type/Page/Parent 3 0 R/Contents ${5 + 2 * page} 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>${picture}>>>>`,
      streamOf('/Filter/FlateDecode', deflateSync(drawing)),
    ];
  });
  const kids = count(500, (page) => `${4 + 2 * page} 0 R`).join(' ');
  const image = '/Subtype/Image/Width 4032/Height 3024/BitsPerComponent 8/ColorSpace/DeviceRGB';
  return pdfOf([
    '<</Type/Catalog/Pages 3 0 R>>',
    '<</Author(Ann)>>',
    `<</Type/Pages/MediaBox[0 0 595 842]/Kids[${kids}]/Count 500>>`,
    ...pages.flat(),
    ...photos.map((photo) => streamOf(`${image}/Filter/DCTDecode`, photo)),
  ]);
}

/** 20,000 paragraphs, each with the revision ids that Word gives it. */
export function longDocx(): Buffer {
  const parts = docxParts();
  const paragraphs = count(20_000, () => {
    const [id, text] = [randomBytes(4), randomBytes(60)].map((bytes) => bytes.toString('hex'));
    return `<w:p w:rsidR="${id}"><w:pPr><w:jc w:val="both"/></w:pPr><w:r w:rsidRPr="${id}"><w:t>${text}</w:t></w:r></w:p>`;
  });
  const start = String(parts['word/document.xml']).replace(/<w:body>.*/s, '<w:body>');
  // mat2 refuses a package with parts that it does not know.
  const known = Object.entries(parts).filter(([name]) => /^(?:\[|_rels|docProps\/core)/.test(name));
  return zipOf({
    ...Object.fromEntries(known),
    'word/document.xml': `${start}${paragraphs.join('')}</w:body></w:document>`,
  });
}

/** The photos, deflated as most programs do, and 200 text files of 100 KB. */
export const albumZipOf = (photos: readonly Buffer[]): Buffer =>
  zipOf(
    Object.fromEntries<Buffer | string>([
      ...photos.map((photo, index) => [`${index}.jpg`, photo] as const),
      ...count(200, (index) => [`${index}.txt`, randomBytes(50_000).toString('hex')] as const),
    ]),
  );
