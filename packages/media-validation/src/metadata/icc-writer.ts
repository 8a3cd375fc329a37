import { ascii, u8 } from '../bytes.ts';
import { asU16be, asU32be, join, type Part } from '../join.ts';
import { readTags, TAG_TABLE } from './icc.ts';
import { adaptationOf, colorantsOf, D50, type Gamut } from './primaries.ts';

/** Version 4.3, for a display. The colour model follows, and then `XYZ `. */
const DISPLAY_PROFILE = '\x04\x30\0\0mntr';
/** A profile must state a date. This one is nobody's. */
const DATE = [2000, 1, 1, 0, 0, 0].flatMap(asU16be);

const fixed = (values: readonly number[]): number[] =>
  values.flatMap((value) => asU32be(Math.round(value * 2 ** 16)));

const tag = (type: string, ...body: Part[]): Uint8Array => join([type, asU32be(0), ...body]);

/** The curve `(a * x + b) ** g` from `d` on, and `c * x` below it. */
export type CurveParameters = readonly [g: number, a: number, b: number, c: number, d: number];

export const parametricCurveTag = (curve: CurveParameters): Uint8Array =>
  tag('para', [0, 3, 0, 0], fixed(curve));

/** Light from 0 to 1, at even steps of the stored value. */
export const tabledCurveTag = (points: readonly number[]): Uint8Array =>
  tag(
    'curv',
    asU32be(points.length),
    points.flatMap((light) => asU16be(Math.round(0xffff * light))),
  );

function textTags(name: string, version: number): [string, Uint8Array][] {
  const text = (words: string): Uint8Array =>
    tag(
      'mluc',
      [1, 12].flatMap(asU32be),
      'enUS',
      [2 * words.length, 28].flatMap(asU32be),
      words.replace(/./g, '\0$&'),
    );
  // Version 2 follows the name with empty Unicode and Macintosh ones.
  const oldName = (): Uint8Array => tag('desc', asU32be(name.length + 1), name, new Uint8Array(79));
  return [
    ['desc', version >= 4 ? text(name) : oldName()],
    ['cprt', version >= 4 ? text('CC0') : tag('text', 'CC0\0')],
  ];
}

/** `kind` is the header's version, class and two colour spaces. Tags that are one array share their data. */
function writeProfile(
  kind: string,
  name: string,
  numbers: readonly [string, Uint8Array][],
  intent = 0,
): Uint8Array {
  const tags = [...textTags(name, kind.charCodeAt(0)), ...numbers];
  const starts = new Map<Uint8Array, number>();
  let end = TAG_TABLE + 4 + 12 * tags.length;
  for (const data of new Set(tags.map(([, each]) => each))) {
    starts.set(data, end);
    end += Math.ceil(data.length / 4) * 4;
  }
  const table = tags.flatMap(([type, data]) => [
    type,
    [starts.get(data) ?? 0, data.length].flatMap(asU32be),
  ]);
  const profile = new Uint8Array(end);
  profile.set(join([asU32be(end), asU32be(0), kind, DATE, 'acsp']));
  profile.set([...asU32be(intent), ...fixed(D50)], 64);
  profile.set(join([asU32be(tags.length), ...table]), TAG_TABLE);
  for (const [data, start] of starts) profile.set(data, start);
  return profile;
}

/** A profile of primaries and one curve, or of the curve alone for a grey picture. */
export function matrixProfile(name: string, gamut: Gamut | 'grey', curve: Uint8Array): Uint8Array {
  const white: [string, Uint8Array] = ['wtpt', tag('XYZ ', fixed(D50))];
  if (gamut === 'grey')
    return writeProfile(`${DISPLAY_PROFILE}GRAYXYZ `, name, [white, ['kTRC', curve]]);
  return writeProfile(`${DISPLAY_PROFILE}RGB XYZ `, name, [
    white,
    ['chad', tag('sf32', fixed(adaptationOf(gamut).flat()))],
    ...colorantsOf(gamut).flatMap((xyz, index): [string, Uint8Array][] => [
      [`${'rgb'[index]}XYZ`, tag('XYZ ', fixed(xyz))],
      [`${'rgb'[index]}TRC`, curve],
    ]),
  ]);
}

const NUMBER_TAG = /^(?:wtpt|bkpt|chad|cicp|[rgb]XYZ|[rgbk]TRC|(?:A2B|B2A|D2B|B2D)[0-3])$/;
const NUMBER_TYPE = /^(?:XYZ |sf32|cicp|curv|para|mft[12]|mAB |mBA |mpet)/;

/** A profile that gives the same colours, without its names, dates, maker and the device's own tags. */
export function anonymousProfile(profile: Uint8Array): Uint8Array {
  const shared = new Map<string, Uint8Array>();
  const numbers = [...(readTags(profile) ?? [])]
    .filter(([type, data]) => NUMBER_TAG.test(type) && NUMBER_TYPE.test(ascii(data, 0, 4)))
    .map(([type, data]): [string, Uint8Array] => {
      const place = `${data.byteOffset} ${data.length}`;
      if (!shared.has(place)) shared.set(place, data);
      return [type, shared.get(place) ?? data];
    });
  const kind = `${ascii(profile, 8, 2)}\0\0${ascii(profile, 12, 12)}`;
  return writeProfile(kind, 'Colour profile', numbers, u8(profile, 67) & 3);
}
