import {
  policyOf,
  type ByteSource,
  type Policy,
  type Refusal,
  type ValidationOptions,
} from '@buzz/media-validation';
import * as list from './formats/index.ts';

/**
 * The policy with PDF, Office, OpenDocument, EPUB, archives, SVG and HTML added to its formats. The code
 * for each is loaded when the first such file arrives.
 *
 * @example
 * const result = await clean(bytes, { policy: withDocuments('standard') });
 */
export function withDocuments(chosen?: ValidationOptions['policy']): Policy {
  const policy = policyOf({ policy: chosen });
  return { ...policy, formats: [...new Set([...policy.formats, ...Object.values(list)])] };
}

/**
 * For a file that `clean` leaves as an `attachment`: why its owner should be asked before it is shared.
 * It finds an email, a ZIP after other bytes, and Base64 in text that holds a location or an author.
 *
 * @example
 * if (result.status === 'attachment') console.log(await findBuriedMetadata(source));
 */
export async function findBuriedMetadata(source: ByteSource): Promise<Refusal | undefined> {
  return (await import('./buried.ts')).findBuried(source, withDocuments());
}
