import { decrypt, encrypt } from 'nostr-tools/nip49';
import { answerCalls } from '../workers/answer.ts';

export type PassphraseJob = { passphrase: string } & (
  | { secret: Uint8Array }
  | { ncryptsec: string }
);

answerCalls((job: PassphraseJob) => {
  if ('secret' in job) return encrypt(job.secret, job.passphrase);
  try {
    return decrypt(job.ncryptsec, job.passphrase);
  } catch (error) {
    throw new Error(
      error instanceof RangeError
        ? 'This browser has too little memory to open this key.'
        : 'The passphrase does not open this key.',
    );
  }
});
