// Measures what the model leaves out: how fast the search is at six digits, against the source of
// the NIP's test vectors, and how often each attack wins at one.

import { deriveCode, derivePubkey, deriveSasInput, deriveSharedSecret } from '@buzz/pairing-core';
import { hexToBytes, randomBytes } from '@noble/hashes/utils.js';
import { ATTACKS, countWins } from './attacks.ts';
import { searchKey } from './search.ts';

const SECRET = hexToBytes('a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9b0c1d2e3f4a5b6c7d8e9f0a1b2');
const SOURCE_KEY = hexToBytes('7f4c11a9c9d1e3b5a7f2e4d6c8b0a2f4e6d8c0b2a4f6e8d0c2b4a6f8e0d2c4b5');
const TARGET_CODE = '863346';
const TRIALS = 300;
const DIGITS = 1;

const started = process.cpuUsage();
const { key, tries } = searchKey({
  sourcePubkey: derivePubkey(SOURCE_KEY),
  secret: SECRET,
  wanted: TARGET_CODE,
});
const { user, system } = process.cpuUsage(started);

const shown = deriveCode(deriveSasInput(deriveSharedSecret(SOURCE_KEY, derivePubkey(key)), SECRET));
if (shown !== TARGET_CODE)
  throw new Error(`For the key that was found, the source shows ${shown}.`);

const seconds = (user + system) / 1e6;
console.log(
  `${tries} keys in ${seconds.toFixed(1)} s of CPU: ${Math.round(tries / seconds)} a second.`,
);

console.log(
  `Wins in ${TRIALS} tries at ${DIGITS} digit. A blind guess wins ${TRIALS / 10 ** DIGITS} on average.`,
);
for (const [name, attack] of Object.entries(ATTACKS)) {
  console.log(`${String(countWins(attack, TRIALS, DIGITS, randomBytes)).padStart(6)}  ${name}`);
}
