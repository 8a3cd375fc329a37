import { fixture } from '@buzz/test-support';
import sharp from 'sharp';
import { bytes, u32 } from './files.ts';
import { inJpeg, jpegSegment } from './pictures.ts';

export const picture = fixture('progressive.jpg');
export const grey = await sharp(picture).resize(16).toColourspace('b-w').jpeg().toBuffer();

export const xmp = (attributes, elements = '') =>
  jpegSegment(
    0xe1,
    'http://ns.adobe.com/xap/1.0/\0',
    `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:g='http://ns.adobe.com/hdr-gain-map/1.0/'
       g:Version="1.0" ${attributes} xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="SECRET">${elements}</rdf:Description></rdf:RDF></x:xmpmeta>`,
  );
const CHANNELS =
  '<g:GainMapMin>\n <rdf:Seq><rdf:li>-0.25</rdf:li> <rdf:li>-0.5</rdf:li> <rdf:li>0</rdf:li></rdf:Seq></g:GainMapMin>';
const PARAMETERS = 'g:GainMapMax="2.656715" g:HDRCapacityMax="2.500000" g:Note="SECRET"';
export const map = inJpeg(grey, xmp(PARAMETERS, CHANNELS), jpegSegment(0xfe, 'SECRET'));

/** With the index first, so that its offsets count from byte 10. */
export function ultraHdr({ gainMap = map, between = '', after = '', offsetError = 0 } = {}) {
  const main = (offset) =>
    inJpeg(
      picture,
      jpegSegment(
        0xe2,
        'MPF\0MM\0*',
        u32(8),
        [0, 3, 0xb0, 0, 0, 7],
        u32(4),
        '0100',
        [0xb0, 1, 0, 4],
        u32(1, 2),
        [0xb0, 2, 0, 7],
        u32(32, 50, 0),
        u32(0x30000, 0, 0, 0, 0, gainMap.length, offset, 0),
      ),
      xmp(''),
    );
  return bytes(main(main(0).length + between.length - 10 + offsetError), between, gainMap, after);
}
