// ISO 32000-2, section 7.6.4: whether the standard security handler accepts the empty password.
import { haveSameBytes, join } from '@buzz/media-validation/format';
import { cbc } from '@noble/ciphers/aes.js';
import { md5 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import { listOf, numberOf, PdfString, type Value } from './objects.ts';
import type { PdfFile } from './reader.ts';

const PADDING = hexToBytes('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a');

const bytesOf = (value: Value): Uint8Array => join([value instanceof PdfString ? value.raw : '']);

function rc4(key: Uint8Array, data: Uint8Array): Uint8Array {
  const state = Uint8Array.from({ length: 256 }, (_, index) => index);
  let j = 0;
  const swap = (i: number, step: number): number => {
    const first = state[i] ?? 0;
    j = (j + first + step) & 0xff;
    const second = state[j] ?? 0;
    [state[i], state[j]] = [second, first];
    return state[(first + second) & 0xff] ?? 0;
  };
  for (let i = 0; i < 256; i++) swap(i, key[i % key.length] ?? 0);
  j = 0;
  return data.map((byte, index) => byte ^ swap((index + 1) & 0xff, 0));
}

/** Algorithm 2.B. */
function hardenedHash(salt: Uint8Array): Uint8Array {
  let key: Uint8Array = sha256(salt);
  for (let round = 0, last = 0; round < 64 || last > round - 32; round++) {
    const cipher = cbc(key.subarray(0, 16), key.subarray(16, 32), { disablePadding: true });
    const block = cipher.encrypt(join(Array.from({ length: 64 }, () => key)));
    const choice = block.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3;
    key = (choice === 0 ? sha256 : choice === 1 ? sha384 : sha512)(block);
    last = block.at(-1) ?? 0;
  }
  return key.subarray(0, 32);
}

/** Anyone can read such a file, and its metadata. It is encrypted only to restrict printing or copying. */
export function opensWithoutPassword(file: PdfFile): boolean {
  const entry = (key: string): Value => file.get(file.trailer, 'Encrypt', key);
  if (entry('Filter') !== '/Standard') return false;
  const [revision, check] = [numberOf(entry('R')), bytesOf(entry('U'))];
  if (revision >= 5) {
    const hash = (revision === 5 ? sha256 : hardenedHash)(check.subarray(32, 40));
    return haveSameBytes(hash, check.subarray(0, 32));
  }

  // Algorithms 2, 4 and 5.
  const id = bytesOf(file.resolve(listOf(file.get(file.trailer, 'ID'))[0]));
  const permissions = [0, 8, 16, 24].map((shift) => (numberOf(entry('P')) >> shift) & 0xff);
  const marker = revision === 4 && entry('EncryptMetadata') === 'false' ? '\xff\xff\xff\xff' : '';
  const digest = md5(join([PADDING, bytesOf(entry('O')).subarray(0, 32), permissions, id, marker]));
  if (revision === 2)
    return haveSameBytes(rc4(digest.subarray(0, 5), PADDING), check.subarray(0, 32));
  const length = revision === 4 ? 16 : (numberOf(entry('Length')) || 40) / 8;
  let key = digest.subarray(0, length);
  for (let round = 0; round < 50; round++) key = md5(key).subarray(0, length);
  let expected: Uint8Array = md5(join([PADDING, id]));
  for (let round = 0; round < 20; round++)
    expected = rc4(
      key.map((byte) => byte ^ round),
      expected,
    );
  return haveSameBytes(expected, check.subarray(0, 16));
}
