import type { Invariant } from './invariants.ts';
import type { Mutation } from './load.ts';

const cut = (file: string, find: string, replacement = ''): Mutation => ({
  file: `${file}.ts`,
  find,
  replacement,
});
const never = (file: string, condition: string) => cut(file, `if (${condition})`, 'if (false)');
const always = (file: string, condition: string) => cut(file, `if (${condition})`, 'if (true)');

// No condition stands for the source's approval: only `approve()` can make the payload.
const SELF_APPROVAL = cut(
  'source',
  "this.advance('receive offer');",
  "this.advance('receive offer'); return this.approve();",
);

/** Each way to remove a guard, under the invariant that the exploration then finds broken. */
export const REMOVALS: Record<Invariant, Mutation[]> = {
  "no payload is sent without the source's approval": [SELF_APPROVAL],
  "no payload is released without the transcript hash and the target's approval": [
    cut('target', "this.state === 'Transferring' ?", 'true ?'),
    cut('target', 'if (this.#isApproved) this.advance', 'this.advance'),
  ],
  'at most one of each message is sent, and one payload released': [
    cut(
      'target',
      "this.advance('send offer');",
      "if (this.state === 'Waiting') this.advance('send offer');",
    ),
    cut('target', "this.advance('receive payload');\n    return { send", 'return { send'),
    cut(
      'transitions',
      "'receive complete': 'Completed',",
      "approve: 'Transferring', 'receive complete': 'Completed',",
    ),
  ],
  'an invalid event gets no reply and changes nothing': [
    never('inbound', '!event'),
    cut('session', 'this.keyring.forgetStranger();'),
    never('inbound', 'event.kind !== PAIRING_KIND'),
    never(
      'inbound',
      "!event.tags.some(([name, value]) => name === 'p' && value === keyring.pubkey)",
    ),
    never('inbound', 'keyring.peerPubkey !== undefined && event.pubkey !== keyring.peerPubkey'),
    never('inbound', '!isAuthentic(event, schnorr.verify)'),
    cut('event', 'getEventHash(event) === event.id &&'),
    cut('event', 'event.id &&', 'event.id ||'),
    cut('inbound', 'return message ?', 'return true ?'),
    never('session', "typeof inbound === 'string'"),
    never('session', '!this.#nextState(`receive ${message.type}`)'),
    always('session', '!step.dropped'),
    never('source', "!this.keyring.matches('sessionId', message.session_id)"),
    never('target', 'this.#heldPayload'),
    never('target', '!payload'),
    cut(
      'transitions',
      "'receive offer': 'Confirming', ...ENDINGS",
      "'receive offer': 'Confirming', ...ENDINGS_WITH_PEER",
    ),
    cut(
      'transitions',
      "Confirming: { approve: 'Transferring',",
      "Confirming: { 'receive offer': 'Confirming', approve: 'Transferring',",
    ),
    cut(
      'transitions',
      "Confirming: { approve: 'Transferring',",
      "Confirming: { 'receive complete': 'Completed', approve: 'Transferring',",
    ),
    cut(
      'transitions',
      "approve: 'Confirming',",
      "approve: 'Confirming', 'receive payload': 'Confirming',",
    ),
  ],
  'endings are final': [cut('session', "if (this.#ending) return dropping('ended');")],
  'keys are wiped when they are let go, and all at the end': [
    cut('session', 'this.keyring.wipe();'),
    cut('session', 'if (this.#ending) keyring.wipe();'),
    cut('keyring', 'clean(this.#privateKey, ', 'clean('),
    cut('keyring', 'this.#secret, this.#sessionId);', 'this.#sessionId);'),
    cut('keyring', 'this.#secret, this.#sessionId);', 'this.#secret);'),
    cut('keyring', 'clean(this.#peer.conversationKey, ', 'clean('),
    cut('keyring', ', this.#peer.transcriptHash);', ');'),
    cut('keyring', 'clean(sharedSecret, sasInput);'),
    cut('keyring', 'clean(conversationKey);'),
    cut('keyring', 'if (this.#stranger) clean(this.#stranger.sharedSecret);'),
  ],
  'a target never keeps the payload in the clear': [
    cut(
      'target',
      'this.#heldPayload = event;',
      'this.#heldPayload = { ...event, text: this.keyring.open(event) };',
    ),
  ],
  'an ended session keeps no payload, ciphertext or URI': [
    cut('session', 'this.#sealed.clear();'),
    cut('session', 'this.forget();'),
    cut('source', "this.#payloadMessage = '';"),
    cut('source', "this.#uri = '';"),
  ],
  "only the caller's mistakes throw, and they change nothing": [
    never('session', '!next'),
    never('session', '!event'),
    cut('session', "this.#state === 'Waiting' ?", 'false ?'),
    cut('session', 'this.#ending ? new Keyring', 'false ? new Keyring'),
    cut('target', 'if (this.#isApproved) throw', 'if (false) throw'),
    never('target', "this.state !== 'PayloadExchanged'"),
  ],
  'a session says and ends as it must, on a timeout, an abort or another version too': [
    never('session', "message.type === 'abort'"),
    cut('session', 'this.#now() >= this.#deadline ?', 'false ?'),
    cut('session', 'Math.min(this.#deadline, ', 'Math.min('),
    cut('source', 'this.waitAtMost(COMPLETE_WAIT_MS);'),
    never('source', 'message.version !== PROTOCOL_VERSION'),
    cut('source', "return this.state === 'PayloadExchanged'", 'return false'),
    never('target', "!this.keyring.matches('transcriptHash', message.transcript_hash)"),
    cut('target', 'return isStored', 'return true'),
  ],
  'a valid event is taken, and a payload released as soon as it may be': [
    cut('target', 'return held ?', 'return false ?'),
  ],
  'messages go only to the peer, and the code is the one shared with it': [
    cut('source', "this.keyring.lockTo(event.pubkey, 'source');"),
    cut('keyring', 'this.#peer = undefined;'),
  ],
  'a repeated event is known by its id': [never('inbound', 'seenIds.has(event.id)')],
  'a target gets a payload only from a source that approved that very target': [SELF_APPROVAL],
  'a source reports success only if its target has stored the payload': [
    cut('source', 'return message.success', 'return true'),
  ],
};

/** The other `if` statements of the sessions. Unit tests cover them. */
export const NOT_EXPLORED = [
  // The getter of the URI and the target's constructor are not moves.
  "if (this.ending) throw new PairingUsageError('The session has ended, and its URI with it.');",
  'if (!isPubkey(hexToBytes(sourcePubkey))) {',
  // It only names the reason: with no plaintext, the next check drops the event.
  "if (plaintext === undefined) return 'undecryptable';",
];
