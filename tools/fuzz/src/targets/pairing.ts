import { PairingRelay } from '@buzz/pairing-core/relay';
import assert from 'node:assert/strict';
// Through a session, each case would cost a real signature and a key exchange.
import * as messages from '../../../../packages/pairing-core/dist/messages.js';
import { jsonMutator, mutatedJson, type Json } from '../mutate/json.ts';
import { HASH, isStandInSignature, mutatedEvent, NOW, signed } from './events.ts';
import { checkMessage, type Target } from './target.ts';

const MESSAGES: Json[] = [
  { type: 'offer', version: 1, session_id: HASH },
  { type: 'offer', version: 1, session_id: HASH, commit: HASH },
  { type: 'nonce', nonce: HASH },
  { type: 'reveal', nonce: HASH },
  { type: 'sas-confirm', transcript_hash: HASH },
  { type: 'payload', payload_type: 'nsec', payload: 'nsec1' },
  { type: 'complete', success: true },
  { type: 'abort', reason: 'timeout' },
];
const WORDS = [
  'offer',
  'nonce',
  'reveal',
  'sas-confirm',
  'payload',
  'complete',
  'abort',
  'custom',
  HASH,
];

export const message: Target<string> = {
  seeds: MESSAGES.map((one) => JSON.stringify(one)),
  mutate: jsonMutator((random, value) => mutatedJson(random, value, WORDS)),
  check(text) {
    const [read, payload] = [messages.readMessage(text), messages.readPayload(text)];
    if (payload) assert.deepEqual(messages.readPayload(messages.writePayload(payload)), payload);
    // An offer's version may be any value, and is never written back.
    if (read && read.type !== 'payload' && read.type !== 'offer')
      assert.deepEqual(messages.readMessage(messages.writeMessage(read)), read);
    return read?.type ?? 'refused';
  },
};

const DRAFT = {
  pubkey: HASH,
  created_at: NOW,
  kind: 24134,
  tags: [['p', HASH]],
  content: 'Ag'.padEnd(132, 'x'),
};
const SUBSCRIBE: Json = ['REQ', 'pair', { kinds: [24134], '#p': [HASH] }];
const FRAMES: Json[] = [SUBSCRIBE, SUBSCRIBE, ['CLOSE', 'pair'], ['EVENT', signed(DRAFT)]];
const SPARES: Json[] = ['REQ', 'EVENT', 'CLOSE', 'AUTH', ['p', HASH], { since: 1 }, 24134];
const SEPARATOR = '\x1e';

function checkAnswer(text: string): string {
  const [verb, ...rest] = JSON.parse(text) as [string, ...Json[]];
  assert.match(verb, /^(?:OK|EOSE|EVENT|CLOSED|NOTICE)$/);
  const last = rest.at(-1);
  if (verb === 'EVENT') assert.deepEqual(last, signed(last ?? null));
  if (verb === 'EVENT' || verb === 'EOSE' || last === '') return verb;
  assert.ok(typeof last === 'string');
  checkMessage(last);
  return `${verb} ${last.split(':')[0]}`;
}

const mutateFrame = jsonMutator((random, frame) =>
  Array.isArray(frame) && frame[0] === 'EVENT' && !random.oneIn(4)
    ? ['EVENT', mutatedEvent(random, frame[1] ?? null, SPARES)]
    : mutatedJson(random, frame, SPARES),
);

/** A case is a few frames, which two connections send in turn. */
export const frames: Target<string> = {
  seeds: FRAMES.map((last) => [SUBSCRIBE, last].map((one) => JSON.stringify(one)).join(SEPARATOR)),
  mutate(random, text) {
    const sent = text.split(SEPARATOR);
    const at = random.below(sent.length);
    const change = random.below(8);
    if (change === 0) sent.splice(at, 0, JSON.stringify(random.pick(FRAMES)));
    else if (change === 1) sent.splice(at, 1);
    else sent[at] = mutateFrame(random, sent[at] ?? '');
    return sent.join(SEPARATOR);
  },
  check(text) {
    let [time, outcome] = [NOW * 1000, 'no answer'];
    const relay = new PairingRelay({ verifySignature: isStandInSignature, now: () => time });
    const socket = {
      send: (answer: string) => (outcome = checkAnswer(answer)),
      ping() {},
      close() {},
    };
    const connections = [relay.connect(socket), relay.connect(socket)];
    for (const [turn, frame] of text.split(SEPARATOR).entries()) {
      connections[turn % 2]?.receive(frame);
      time += 2000;
      relay.tick();
    }
    return outcome;
  },
};
