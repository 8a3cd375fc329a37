import { expect, test } from 'vitest';
import { validateImage } from '../../index.ts';
import { bytes, expectOutcome, overwrite, zeros } from '../../../test/files.ts';

const gif = (...blocks) => bytes('GIF89a', [1, 0, 1, 0, 0x80, 0, 0], zeros(6), ...blocks, ';');
const image = (width = 1, height = 1) =>
  bytes(',', zeros(4), [width, width >> 8, height, height >> 8, 0, 2, 2, 0x44, 1, 0]);
const application = (name, ...subBlocks) => bytes('!\xff\x0b', name, ...subBlocks, [0]);

const CONTROL = bytes('!\xf9\x04', zeros(5));
const COUNT = [3, 1, 0, 0];
const LOOP = application('NETSCAPE2.0', COUNT);

test.each([
  ['a loop and two frames', gif(LOOP, CONTROL, image(), CONTROL, image()), 'ok'],
  ['a control before the loop block', gif(CONTROL, LOOP, image()), 'ok'],
  ['the other loop block', gif(application('ANIMEXTS1.0', COUNT), image()), 'ok'],
  [
    'more than a loop count',
    gif(application('NETSCAPE2.0', COUNT, [1, 7]), image()),
    'metadata_forbidden GIF application block',
  ],
  ['two loop blocks', gif(LOOP, LOOP, image()), 'unexpected_structure GIF application block'],
  [
    'another application',
    gif(application('XMP DataXMP', COUNT), image()),
    'metadata_forbidden GIF application block',
  ],
  ['a comment', gif(image(), '!\xfe\x02hi\0'), 'metadata_forbidden GIF comment block'],
  ['plain text', gif('!\x01\x02hi\0', image()), 'metadata_forbidden GIF plain text block'],
  ['an unknown extension', gif('!\x77\x02hi\0', image()), 'metadata_forbidden GIF unknown block'],
  [
    'two controls for one image',
    gif(CONTROL, CONTROL, image()),
    'unexpected_structure GIF graphic control block',
  ],
  [
    'a control for no image',
    gif(image(), CONTROL),
    'unexpected_structure GIF graphic control block',
  ],
  [
    'a long control',
    gif('!\xf9\x05', zeros(6), image()),
    'unexpected_structure GIF graphic control block',
  ],
  ['no image', gif(LOOP), 'malformed_file GIF header'],
  ['a huge screen', overwrite(gif(image()), 6, [255, 255, 255, 255]), 'too_many_pixels GIF header'],
  ['a huge first frame on a small screen', gif(image(6000, 6000)), 'too_many_pixels GIF header'],
  ['a huge later frame', gif(image(), image(6000, 6000)), 'too_many_pixels GIF image block'],
  ['a trailer', bytes(gif(image()), ';'), 'metadata_forbidden data'],
])('%s', (_, file, expected) => expectOutcome(file, expected));

test('the screen grows to hold the first image, as in a browser', () => {
  expect(validateImage(gif(image(5, 7))).file).toMatchObject({ width: 5, height: 7 });
});
