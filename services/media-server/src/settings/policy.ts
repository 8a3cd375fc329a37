import { policies, policyOf, type Policy } from '@buzz/media-validation';
import * as z from 'zod';
import { wholeNumber, type Environment } from './environment.ts';

export const policyName = z.enum(['standard', 'buzz'], { error: 'use standard or buzz.' });

/** A policy with the operator's limits in place of its own. Without a name, it is the server's. */
export function readPolicy(environment: Environment, named?: z.infer<typeof policyName>): Policy {
  const usual = environment.read('BUZZ_MEDIA_POLICY', policyName) ?? 'standard';
  const policy = policies[named ?? usual];
  const read = (name: string): number | undefined => environment.read(name, wholeNumber(1));
  const image = read('BUZZ_MAX_IMAGE_BYTES') ?? policy.maxBytes.image;
  const gif = read('BUZZ_MAX_GIF_BYTES') ?? Math.min(policy.maxBytes.gif, image);
  if (gif > image) {
    throw environment.error(
      'BUZZ_MAX_GIF_BYTES',
      `lower it to BUZZ_MAX_IMAGE_BYTES (${image}), or raise that.`,
    );
  }
  return policyOf({
    policy,
    maxBytes: {
      image,
      gif,
      video: read('BUZZ_MAX_VIDEO_BYTES'),
      audio: read('BUZZ_MAX_AUDIO_BYTES'),
      attachment: read('BUZZ_MAX_FILE_BYTES'),
    },
    maxDurationSecs: read('BUZZ_MAX_DURATION_SECS'),
  });
}
