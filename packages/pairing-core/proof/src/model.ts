import { readFileSync } from 'node:fs';

export interface Query {
  /** The NIP's name. A property may take more than one query. */
  readonly property: string;
  readonly claim: 'holds' | 'reachable';
}

export interface Variant {
  readonly name: string;
  /** Each text of the model that this variant replaces, and with what. */
  readonly edits: readonly (readonly [RegExp, string])[];
  /** The properties to ask about, if not all. */
  readonly only?: readonly string[];
  /** ProVerif must find an attack on exactly these properties. */
  readonly breaks: readonly string[];
  /** ProVerif finds neither a proof of these nor an attack, so they are not claimed. */
  readonly undecided?: readonly string[];
}

export const MODEL: string = readFileSync(new URL('../nip-ab.pv', import.meta.url), 'utf8');

const SECRECY = ['payload_secrecy_without_endpoint_compromise', 'recover_payload_secrecy'];
const GENUINE_TARGET = [
  'sas_match_implies_genuine_target',
  'payload_delivery_requires_genuine_target',
];
const UNLESS_LEAKED = '==> event(Offered(between(id, s, t))) || event(SourceLeaked(s))';

const TAKING_VERSION_1 = [/sourcesTakeVersion1 = false/g, 'sourcesTakeVersion1 = true'] as const;
const NO_FORGERY = [/codesCanBeForged = true/g, 'codesCanBeForged = false'] as const;
const NO_MIX_UP = [/CanBeMixedUp = true/g, 'CanBeMixedUp = false'] as const;

export const VARIANTS: readonly Variant[] = [
  {
    name: 'Version 1, between two devices',
    edits: [
      [/AskForCommitment = true/g, 'AskForCommitment = false'],
      TAKING_VERSION_1,
      NO_FORGERY,
      NO_MIX_UP,
    ],
    only: SECRECY,
    breaks: ['payload_secrecy_without_endpoint_compromise'],
  },
  {
    name: 'The default, which takes offers of version 1 too, between two devices',
    edits: [TAKING_VERSION_1, NO_FORGERY, NO_MIX_UP],
    // With the source's key, the attacker sends the target a nonce, and so has digits to search for.
    breaks: GENUINE_TARGET,
    // "That send is the only one": ProVerif counts one send twice, once for each target whose screen
    // could match, and then finds no such trace.
    undecided: ['injective_target_source_agreement'],
  },
  {
    name: "The default, between two devices, unless the source's key leaks",
    edits: [
      TAKING_VERSION_1,
      NO_FORGERY,
      NO_MIX_UP,
      [
        /x: session; event\(CodesMatched\(x\)\) ==> event\(Offered\(x\)\)/g,
        `id: bitstring, s: point, t: point; event(CodesMatched(between(id, s, t))) ${UNLESS_LEAKED}`,
      ],
      [
        /x: session, p: bitstring; event\(PayloadSent\(x, p\)\) ==> event\(Offered\(x\)\)/g,
        `id: bitstring, s: point, t: point, p: bitstring; event(PayloadSent(between(id, s, t), p)) ${UNLESS_LEAKED}`,
      ],
    ],
    only: GENUINE_TARGET,
    breaks: [],
  },
  {
    name: "The default, with a target that still shows another session's digits",
    edits: [TAKING_VERSION_1, NO_FORGERY],
    only: SECRECY,
    breaks: ['payload_secrecy_without_endpoint_compromise'],
  },
  {
    name: 'The default, with forged QR codes',
    edits: [TAKING_VERSION_1],
    only: SECRECY,
    breaks: SECRECY,
  },
  {
    name: 'Without the check of the reveal',
    edits: [[/if commit = commitment\(target, nt\) then/g, '']],
    only: SECRECY,
    breaks: SECRECY,
  },
  {
    name: "Without the responder's consent",
    edits: [[/get approvalOnTarget\(=pubkey\(own\)\) in(?=\s+new reply)/g, '']],
    only: SECRECY,
    breaks: ['recover_payload_secrecy'],
  },
  {
    name: 'Without the code comparison',
    edits: [[/get targetScreen\(anyTarget.*\s+event CodesMatched\(this\);/g, '']],
    breaks: [
      'payload_requires_successful_sas_match',
      'payload_secrecy_without_endpoint_compromise',
      'source_completion_implies_prior_target_completion_without_compromise',
      'payload_delivery_requires_genuine_target',
      'recover_agrees_on_payload',
    ],
  },
  {
    name: 'With a user who says that any code matches',
    edits: [[/get targetScreen\(anyTarget.*/g, '']],
    breaks: [
      'payload_secrecy_without_endpoint_compromise',
      'source_completion_implies_prior_target_completion_without_compromise',
      'sas_match_implies_genuine_target',
      'payload_delivery_requires_genuine_target',
      'recover_agrees_on_payload',
    ],
  },
  {
    name: "Without the target's consent",
    edits: [[/get approvalOnTarget\(=pubkey\(own\)\) in(?=\s+let payload)/g, '']],
    breaks: [
      'target_completion_agrees_on_source_payload',
      'injective_target_source_agreement',
      'target_decrypts_payload_only_after_dual_consent',
    ],
  },
];

export function modelOf({ name, edits, only }: Variant): string {
  const edited = edits.reduce((model, [find, replacement]) => {
    const matches = [...model.matchAll(find)].length;
    if (matches !== 1) throw new Error(`"${name}" matches the model ${matches} times, not once.`);
    return model.replace(find, replacement);
  }, MODEL);
  return edited.replaceAll(
    /^\(\* (?:holds|reachable): (\w+) \*\)\nquery[^.]*\./gm,
    (query, property: string) => (!only || only.includes(property) ? query : ''),
  );
}

/** In the model's order, from the comment that stands above each query. */
export function queriesIn(model: string): Query[] {
  const queries = model.matchAll(/(?:^\(\* (holds|reachable): (\w+) \*\)\s+)?^query\b/gm);
  return [...queries].map(([, claim, property], index) => {
    if (!property) throw new Error(`Query ${index + 1} of the model has no expected result.`);
    return { property, claim: claim === 'holds' ? claim : 'reachable' };
  });
}
