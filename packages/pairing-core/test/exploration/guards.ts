import type { Scope } from './device.ts';
import type { Invariant } from './invariants.ts';
import type { Mutation } from './load.ts';

const cut = (file: string, find: string, replacement = ''): Mutation => ({
  file: `${file}.ts`,
  find,
  replacement,
});
const never = (file: string, condition: string) => cut(file, `if (${condition})`, 'if (false)');
const always = (file: string, condition: string) => cut(file, `if (${condition})`, 'if (true)');

/** A removal is explored in version 1's first direction, unless it names another scope. */
type Removal = Mutation & Pick<Scope, 'commit' | 'recover'>;

const committing = (removal: Mutation): Removal => ({ ...removal, commit: 'asked' });
const recovering = (removal: Mutation): Removal => ({ ...removal, recover: true });

// No condition stands for the source's approval: only `approve()` can make the payload.
const SELF_APPROVAL = cut(
  'source',
  "this.advance('receive offer');",
  "this.advance('receive offer'); return this.approve();",
);

/** Each way to remove a guard, under the invariant that the exploration then finds broken. */
export const REMOVALS: Record<Invariant, Removal[]> = {
  'no payload is sent without the approval, and the transcript hash on a target': [
    SELF_APPROVAL,
    recovering(cut('target', 'if (this.#isApproved) this.advance', 'this.advance')),
  ],
  'a device that expects to receive never sends a payload': [
    recovering(
      cut(
        'source',
        ': sending(confirmation);',
        `: sending(confirmation, this.seal('{"type":"payload"}'));`,
      ),
    ),
  ],
  "with a commitment, there are no digits before the peer's nonce": [
    committing(always('target', '!commit')),
    committing(never('source', 'this.#takesCommit && offer.commit')),
  ],
  'no payload is released without the approval, and the transcript hash on a target': [
    cut('target', "this.state === 'Transferring' ?", 'true ?'),
    cut('target', 'if (this.#isApproved) this.advance', 'this.advance'),
  ],
  'at most one of each message is sent, and one payload released': [
    cut(
      'target',
      'this.advance(this.#commits',
      "if (this.state === 'Waiting') this.advance(this.#commits",
    ),
    cut('transfer', "this.advance('receive payload');\n    return { send", 'return { send'),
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
    never('source', "!this.keyring.matches('sessionId', offer.session_id)"),
    never('target', 'this.#heldPayload'),
    never('transfer', '!payload'),
    cut(
      'transitions',
      "'receive commitment': 'Committing', ...ENDINGS",
      "'receive commitment': 'Committing', ...ENDINGS_WITH_PEER",
    ),
    // A second offer would be a second guess.
    committing(
      cut(
        'transitions',
        "'receive reveal': 'Confirming',",
        "'receive reveal': 'Confirming', 'receive offer': 'Confirming',",
      ),
    ),
    cut(
      'transitions',
      " Confirming: { approve: 'Transferring',",
      " Confirming: { 'receive offer': 'Confirming', approve: 'Transferring',",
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
    committing(cut('keyring', ', this.#peer.sharedSecret);', ');')),
    committing(cut('keyring', 'if (this.#nonce) clean(this.#nonce);')),
    cut('keyring', 'if (this.#agreed) clean(this.#agreed.transcriptHash);'),
    cut('keyring', 'clean(sharedSecret, sasInput);'),
    cut('keyring', 'clean(conversationKey);'),
    cut('keyring', 'if (this.#stranger) clean(this.#stranger.sharedSecret);'),
  ],
  'a receiver never keeps the payload in the clear': [
    cut(
      'target',
      'this.#heldPayload = event;',
      'this.#heldPayload = { ...event, text: this.keyring.open(event) };',
    ),
  ],
  'an ended session keeps no payload, ciphertext or URI': [
    cut('session', 'this.#sealed.clear();'),
    cut('session', 'this.forget();'),
    cut('transfer', "this.#payloadMessage = '';"),
    cut('source', "this.#uri = '';"),
  ],
  "only the caller's mistakes throw, and they change nothing": [
    never('session', '!next'),
    never('session', '!event'),
    cut('session', "this.#state === 'Waiting' ?", 'false ?'),
    cut('session', 'this.#ending ? new Keyring', 'false ? new Keyring'),
    cut('target', 'if (this.#isApproved) throw', 'if (false) throw'),
    never('transfer', "this.isSender || this.state !== 'PayloadExchanged'"),
    never('transfer', '!this.isSender'),
    recovering(never('target', "this.state !== 'Transferring'")),
    always('target', 'this.isSender'),
  ],
  'a session says and ends as it must, on a timeout, an abort or another version too': [
    never('session', "message.type === 'abort'"),
    cut('session', 'this.#now() >= this.#deadline ?', 'false ?'),
    cut('transfer', 'this.restartClock();'),
    never('source', 'offer.version !== PROTOCOL_VERSION'),
    committing(never('source', 'commitmentTo(event.pubkey, message.nonce) !== this.#commitment')),
    { ...never('source', 'this.#requiresCommit'), commit: 'required' },
    cut('transfer', "return this.isSender && this.state === 'PayloadExchanged'", 'return false'),
    never('target', "!this.keyring.matches('transcriptHash', message.transcript_hash)"),
    cut('transfer', "return isStored\n        ? this.end('send", "return true ? this.end('send"),
  ],
  'a valid event is taken, and a payload released as soon as it may be': [
    cut('target', 'return held ?', 'return false ?'),
  ],
  'messages go only to the peer, and the code is the one shared with it': [
    cut('source', "this.keyring.agree('source');"),
    committing(cut('source', "agree('source', message.nonce)", "agree('source')")),
    cut('keyring', 'this.#agreed = undefined;'),
  ],
  'a repeated event is known by its id': [never('inbound', 'seenIds.has(event.id)')],
  'a receiver gets a payload from a sender only if that approved this very receiver': [
    SELF_APPROVAL,
  ],
  'a sender reports success only if its receiver has stored the payload': [
    cut('source', 'acceptComplete(message.success)', 'acceptComplete(true)'),
    recovering(cut('target', 'acceptComplete(message.success)', 'acceptComplete(true)')),
  ],
};

/** The other `if` statements of the sessions. Unit tests cover them. */
export const NOT_EXPLORED = [
  // The constructors and the getter of the URI are not moves.
  "if ((mode === 'recover') === (payload !== undefined)) {",
  "if (this.ending) throw new PairingUsageError('The session has ended, and its URI with it.');",
  'if (!isPubkey(hexToBytes(fields.sourcePubkey))) {',
  "if ((fields.mode === 'recover') !== Boolean(payload)) {",
  'if (requireCommit && !fields.commit) {',
  // It only names the reason: with no plaintext, the next check drops the event.
  "if (plaintext === undefined) return 'undecryptable';",
];
