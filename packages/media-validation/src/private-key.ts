import { toByteSource, type ByteSource } from './byte-source.ts';
import { asciiOf, mayBeText } from './sniff/text.ts';

/** The signer's own key in any spelling, another valid `nsec`, or a PEM, OpenSSH or PGP private key. */
export type PrivateKeyKind = 'own' | 'nsec' | 'pem';

export interface KeySearch {
  /** Whether these 32 bytes are the signer's secret key. */
  isOwnKey?: (secretKey: Uint8Array) => boolean | Promise<boolean>;
  /**
   * For an `isOwnKey` that is slow, as it is for anyone who has only the public key. It is asked this
   * often about each of: an `nsec`, hex after a word such as "secret", and any other hex.
   */
  maxQuestions?: number;
}

const PIECE_BYTES = 1 << 18;
/** More than the longest match, in UTF-32. */
const OVERLAP_BYTES = 4096;

const NSEC = /nsec1[02-9ac-hj-np-z]{58}/gi;
/** A key that follows `\n` or `%3A` in escaped text has no boundary before it. */
const HEX_KEY = /(?<![\da-f])(?:(?<=%)[\da-f]{2})?([\da-f]{64})(?![\da-f])/gi;
const LABEL = /(?:sec|priv|(?<!pub\w{0,4})key|\bsk).{0,24}$/is;
/** With a body, since programs and manuals quote the first line alone. */
const PEM = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^]{0,300}?[A-Za-z\d+/]{40}/;

/** Finds a private key in a text file, in any Unicode encoding. Files that are not text hold none. */
export async function findPrivateKey(
  input: Uint8Array | ByteSource,
  { isOwnKey, maxQuestions = Infinity }: KeySearch = {},
): Promise<PrivateKeyKind | undefined> {
  const source = toByteSource(input);
  if (!mayBeText(await source.read(0, 1024))) return undefined;
  const { bech32, hex } = await import('@scure/base');

  const left = { nsec: maxQuestions, labelled: maxQuestions, other: maxQuestions };
  const isOwn = async (key: Uint8Array, spelling: keyof typeof left): Promise<boolean> =>
    left[spelling]-- > 0 && (await isOwnKey?.(key)) === true;

  let found: PrivateKeyKind | undefined;
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES) {
    const text = asciiOf(await source.read(offset, PIECE_BYTES + OVERLAP_BYTES));
    if (PEM.test(text)) found ??= 'pem';
    for (const [nsec] of text.matchAll(NSEC)) {
      const words = bech32.decodeUnsafe(nsec.toLowerCase())?.words;
      const key = words && bech32.fromWordsUnsafe(words);
      if (!key) continue;
      if (await isOwn(key, 'nsec')) return 'own';
      found ??= 'nsec';
    }
    if (!isOwnKey) continue;
    for (const { 1: digits = '', index } of text.matchAll(HEX_KEY)) {
      const isLabelled =
        left.labelled > 0 && LABEL.test(text.slice(Math.max(0, index - 40), index));
      const spelling = isLabelled ? 'labelled' : 'other';
      if (left[spelling] > 0 && (await isOwn(hex.decode(digits), spelling))) return 'own';
    }
  }
  return found;
}
