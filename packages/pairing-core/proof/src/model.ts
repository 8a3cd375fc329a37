import { readFileSync } from 'node:fs';

export interface Query {
  /** The NIP's name. A property may take more than one query. */
  readonly property: string;
  readonly claim: 'holds' | 'reachable';
}

export interface Variant {
  readonly name: string;
  /** The text of the model that this variant leaves out. */
  readonly omits: RegExp;
  /** ProVerif must find an attack on exactly these properties. */
  readonly breaks: readonly string[];
}

export const MODEL: string = readFileSync(new URL('../nip-ab.pv', import.meta.url), 'utf8');

export const VARIANTS: readonly Variant[] = [
  {
    name: 'Without the code comparison',
    omits: /get targetScreen\(=code\) in\s+event CodesMatched\(this\);/g,
    breaks: [
      'payload_requires_successful_sas_match',
      'payload_secrecy_without_endpoint_compromise',
      'source_completion_implies_prior_target_completion_without_compromise',
      'payload_delivery_requires_genuine_target',
    ],
  },
  {
    name: 'With a user who says that any code matches',
    omits: /get targetScreen\(=code\) in/g,
    breaks: [
      'payload_secrecy_without_endpoint_compromise',
      'source_completion_implies_prior_target_completion_without_compromise',
      'sas_match_implies_genuine_target',
      'payload_delivery_requires_genuine_target',
    ],
  },
  {
    name: "Without the target's consent",
    omits: /get approvalOnTarget\(=pubkey\(own\)\) in/g,
    breaks: [
      'target_completion_agrees_on_source_payload',
      'injective_target_source_agreement',
      'target_decrypts_payload_only_after_dual_consent',
    ],
  },
];

export function modelOf({ name, omits }: Variant): string {
  const matches = [...MODEL.matchAll(omits)].length;
  if (matches !== 1) throw new Error(`"${name}" matches the model ${matches} times, not once.`);
  return MODEL.replace(omits, '');
}

/** In the model's order, from the comment that stands above each query. */
export function queriesIn(model: string): Query[] {
  const queries = model.matchAll(/(?:^\(\* (holds|reachable): (\w+) \*\)\s+)?^query\b/gm);
  return [...queries].map(([, claim, property], index) => {
    if (!property) throw new Error(`Query ${index + 1} of the model has no expected result.`);
    return { property, claim: claim === 'holds' ? claim : 'reachable' };
  });
}
