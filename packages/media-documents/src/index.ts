import { policyOf, type Policy, type ValidationOptions } from '@buzz/media-validation';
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
