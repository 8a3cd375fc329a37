// ISO 32000-2, section 7.4: the filters that can stand between a stream and the file or table in it.
import { toByteSource } from '@buzz/media-validation';
import { join } from '@buzz/media-validation/format';
import { Inflater } from '../../containers/deflate.ts';
import {
  allowanceFor,
  cannotClean,
  damaged,
  LIMITS,
  unfoldsTooFar,
  type Budget,
} from '../../limits.ts';
import { dictionaryOf, listOf, numberOf, type Resolve, type Stream } from './objects.ts';
import { fromHex } from './parser.ts';

/** These are left for the picture's own cleaner. */
const PICTURE_FILTERS = ['/DCTDecode', '/DCT', '/JPXDecode'];

export const filtersOf = ({ dictionary }: Stream, resolve: Resolve): string[] =>
  listOf(resolve(dictionary.get('Filter')))
    .map(resolve)
    .filter((name) => typeof name === 'string');

export const pictureFilterOf = (stream: Stream, resolve: Resolve): string | undefined =>
  filtersOf(stream, resolve).find((name) => PICTURE_FILTERS.includes(name));

async function inflated(data: Uint8Array, budget: Budget): Promise<Uint8Array> {
  // Past zlib's header. Its checksum is often wrong or missing, and viewers do not mind.
  const inflater = new Inflater(toByteSource(data.subarray(2)));
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of data.length > 0 ? inflater.pieces() : []) {
    size += piece.length;
    if (size > Math.min(allowanceFor(inflater.consumed), LIMITS.wholeBytes)) throw unfoldsTooFar();
    budget.spend(piece.length);
    pieces.push(piece);
  }
  return join(pieces);
}

function fromAscii85(text: Uint8Array): Uint8Array {
  const end = text.indexOf(0x7e);
  const digits = text.subarray(0, end === -1 ? text.length : end).filter((byte) => byte > 0x20);
  const zeros = digits.reduce((count, byte) => count + Number(byte === 0x7a), 0);
  const bytes = new Uint8Array(4 * (zeros + Math.ceil(digits.length / 5)));
  let length = 0;
  for (let at = 0; at < digits.length; at += digits[at] === 0x7a ? 1 : 5) {
    if (digits[at] === 0x7a) {
      length += 4;
      continue;
    }
    let value = 0;
    for (let digit = at; digit < at + 5; digit++)
      value = value * 85 + (digits[digit] ?? 0x75) - 0x21;
    const count = Math.min(5, digits.length - at) - 1;
    for (let byte = 0; byte < count; byte++) bytes[length++] = value >>> (24 - 8 * byte);
  }
  return bytes.subarray(0, length);
}

function paeth(left: number, up: number, corner: number): number {
  const [fromLeft, fromUp] = [Math.abs(up - corner), Math.abs(left - corner)];
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}

/** PNG's row filters, which cross-reference streams use with one byte to a sample. */
function unpredicted(data: Uint8Array, columns: number): Uint8Array {
  const rows = Math.floor(data.length / (columns + 1));
  const bytes = new Uint8Array(rows * columns);
  for (let at = 0; at < bytes.length; at++) {
    const [row, isFirst] = [Math.floor(at / columns), at % columns === 0];
    const left = isFirst ? 0 : (bytes[at - 1] ?? 0);
    const up = row > 0 ? (bytes[at - columns] ?? 0) : 0;
    const filter = data[row * (columns + 1)];
    let guess = filter === 1 ? left : filter === 2 ? up : filter === 3 ? (left + up) >> 1 : 0;
    if (filter === 4) guess = paeth(left, up, isFirst ? 0 : (bytes[at - columns - 1] ?? 0));
    bytes[at] = (data[at + row + 1] ?? 0) + guess;
  }
  return bytes;
}

/** A stream's bytes, decoded all the way or as far as a picture. */
export async function decoded(
  stream: Stream,
  resolve: Resolve,
  budget: Budget,
): Promise<Uint8Array> {
  const parameters = listOf(resolve(stream.dictionary.get('DecodeParms')));
  let { data } = stream;
  for (const [index, name] of filtersOf(stream, resolve).entries()) {
    if (PICTURE_FILTERS.includes(name)) break;
    budget.spend(1024 + 4 * data.length);
    if (name === '/FlateDecode' || name === '/Fl') data = await inflated(data, budget);
    else if (name === '/ASCII85Decode' || name === '/A85') data = fromAscii85(data);
    else if (name === '/ASCIIHexDecode' || name === '/AHx') data = fromHex(data);
    else if (name !== '/Crypt')
      throw cannotClean(
        `The PDF holds a file or a table in a filter that we cannot open (${name.slice(1, 30)})`,
      );

    const parameter = (key: string): number =>
      numberOf(resolve(dictionaryOf(resolve(parameters[index]))?.get(key))) || 1;
    if (parameter('Predictor') === 1) continue;
    const columns = parameter('Columns');
    if (
      parameter('Predictor') < 10 ||
      parameter('Colors') !== 1 ||
      !Number.isInteger(columns) ||
      columns < 1
    )
      throw damaged('The PDF has a stream with a predictor that does not fit it');
    budget.spend(4 * data.length);
    data = unpredicted(data, columns);
  }
  return data;
}
