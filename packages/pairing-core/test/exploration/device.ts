import { formatPairingUri } from '@buzz/pairing-qr';
import type {
  Session,
  SourceOptions,
  SourceSession,
  Step,
  TargetSession,
} from '../../src/index.ts';
import { Clock, PAYLOAD, RELAYS } from '../peers.ts';
import { copyOf, heapOf, type Heap } from './heap.ts';
import { firstBroken, INVARIANTS, type Invariant, type Standing, type Turn } from './invariants.ts';
import {
  HOSTILE_LETTERS,
  letterOf,
  NONCES,
  PARTIES,
  SECRET,
  type Letter,
  type Name,
} from './letters.ts';
import type { Core } from './load.ts';
import { derivedKeys } from './memoised-crypto.ts';
import { SESSION_SECS, withMove, type History, type Move } from './rules.ts';

// Each device has its own clock. A payload that is sent at 100 s moves the sender's end to 220 s.
const SENDER_MOMENTS = [100, SESSION_SECS, 100 + SESSION_SECS];

const SHARED_MOVES: Move[] = [
  ...(['approve', 'deny', 'abort', 'tick', 'authenticate', 'rehearse'] as const).map((call) => ({
    call,
  })),
  { call: 'complete', isStored: true },
  { call: 'complete', isStored: false },
];

/** A state of one device. It is made once, however many states of the other it meets. */
export interface DeviceState extends Standing {
  readonly id: number;
  readonly extraEvents: number;
  ownEdges?: Edge[];
  readonly deliveries: Map<Letter, Edge>;
}

export interface Edge {
  readonly label: string;
  readonly to: DeviceState;
  readonly broken?: string;
}

export interface Scope {
  /** `redate` and `rehearse` can add events without end. One more is judged, and not followed. */
  readonly maxExtraEvents: number;
  readonly commit?: History['commit'];
  readonly recover?: boolean;
  /** Judges by this one alone, to show that it can fail. */
  readonly only?: Invariant;
}

/** Runs moves on copies of a real session, and judges each one. */
export class Device {
  readonly start: DeviceState;
  readonly states = new Map<string, DeviceState>();
  readonly #clock = new Clock();
  readonly #epoch = this.#clock.time;
  readonly #moves: Move[];
  readonly #scope: Scope;
  /** The last move's copy. It serves again if the move changed nothing, as most do. */
  #spare: { of: DeviceState; session: Session; heap: Heap } | undefined;

  constructor(core: Core, role: History['role'], partner: Name, scope: Scope) {
    this.#scope = scope;
    // The key and the secret, then constants: so equal histories give equal sessions.
    const draws = [PARTIES[role].key.slice()];
    if (role === 'source') draws.push(Uint8Array.from(Buffer.from(SECRET, 'hex')));
    const randomBytes = (length: number) =>
      draws.shift() ?? Uint8Array.from(Buffer.from(NONCES[role], 'hex').subarray(0, length));
    const { commit, recover = false } = scope;
    const isSender = (role === 'target') === recover;
    const payload = isSender ? PAYLOAD : undefined;
    const options = {
      now: this.#clock.now,
      randomBytes,
      payload,
      requireCommit: commit === 'required',
    };
    const extensions = {
      commit: commit !== undefined,
      mode: recover ? ('recover' as const) : undefined,
    };
    const qrCode = {
      sourcePubkey: PARTIES[partner].pubkey,
      secret: SECRET,
      relays: RELAYS,
      ...extensions,
    };
    const session =
      role === 'source'
        ? new core.SourceSession({ relays: RELAYS, ...extensions, ...options } as SourceOptions)
        : new core.TargetSession({ uri: formatPairingUri(qrCode), commit: true, ...options });

    const hostile = HOSTILE_LETTERS[role][partner]!;
    this.#moves = [
      ...SHARED_MOVES,
      ...(role === 'target' ? [{ call: 'offer' as const }] : []),
      { call: 'redate', letter: hostile[0] },
      ...hostile.map((letter) => ({ call: 'receive' as const, letter })),
    ];
    const peer = role === 'target' ? partner : undefined;
    const nothing = { taken: [], sent: [], releases: 0, isApproved: false, hasEnded: false };
    const history = {
      role,
      isSender,
      commit,
      peer,
      seconds: 0,
      deadline: SESSION_SECS,
      ...nothing,
    };
    this.start = this.#stateOf(session, heapOf(session), history, 0);
  }

  /** All that can happen to it without the other device, less what changes and breaks nothing. */
  ownEdges(state: DeviceState): Edge[] {
    const { isSender, sent, seconds } = state.history;
    const moments = isSender ? SENDER_MOMENTS : [SESSION_SECS];
    state.ownEdges ??= [
      ...this.#moves,
      ...sent.map((letter) => ({ call: 'receive' as const, letter })),
      ...sent.map((letter) => ({ call: 'redate' as const, letter })),
    ]
      .map((move) => this.#play(state, move))
      .concat(moments.filter((at) => at > seconds).map((at) => this.#wait(state, at)))
      .filter(({ to, broken }) => broken || to !== state);
    return state.ownEdges;
  }

  deliver(state: DeviceState, letter: Letter): Edge {
    const edge = state.deliveries.get(letter) ?? this.#play(state, { call: 'receive', letter });
    state.deliveries.set(letter, edge);
    return edge;
  }

  /** Nothing is called, so any move can be the first to come too late. */
  #wait({ session, history, extraEvents }: DeviceState, seconds: number): Edge {
    const to = this.#stateOf(session, heapOf(session), { ...history, seconds }, extraEvents);
    return { label: `${history.role}: the clock reaches ${seconds} s`, to };
  }

  #play(state: DeviceState, move: Move): Edge {
    const turn = this.#turn(state, move);
    const broken = firstBroken(INVARIANTS, [turn], this.#scope.only);
    const detail = 'letter' in move ? move.letter.label : 'isStored' in move ? move.isStored : '';
    const label = `${state.history.role}: ${move.call}(${detail})`;
    if (turn.isUnchanged && turn.after === turn.before) return { label, to: state, broken };
    const isExtra = ['redate', 'rehearse'].includes(move.call) && !turn.after.hasEnded;
    const extraEvents = state.extraEvents + (isExtra ? 1 : 0);
    if (extraEvents > this.#scope.maxExtraEvents) return { label, to: state, broken };
    return { label, to: this.#stateOf(turn.session, turn.heap, turn.after, extraEvents), broken };
  }

  #turn(state: DeviceState, move: Move): Turn {
    const before = state.history;
    if (this.#spare?.of !== state) {
      const copy = copyOf(state.session);
      this.#spare = { of: state, session: copy, heap: heapOf(copy) };
    }
    const { session, heap: heapBefore } = this.#spare;
    this.#clock.time = this.#epoch + before.seconds * 1000;
    derivedKeys.length = 0;
    let step: Step = { send: [] };
    let error: Error | undefined;
    try {
      step = perform(session as SourceSession & TargetSession, move);
    } catch (thrown) {
      error = thrown as Error;
    }

    const heap = heapOf(session);
    const isUnchanged = heap.fingerprint === heapBefore.fingerprint;
    const sent = step.send.map((event) => letterOf(event, before.role));
    let after = withMove(before, move);
    if (!isUnchanged || sent.length > 0 || step.payload) {
      const releases = before.releases + (step.payload ? 1 : 0);
      const hasEnded = before.hasEnded || session.ending !== undefined;
      after = { ...after, sent: [...new Set([...before.sent, ...sent])], releases, hasEnded };
    }
    if (after !== before) this.#spare = undefined;
    const keys = [...heapBefore.arrays, ...derivedKeys];
    return { move, before, after, step, sent, error, session, heap, isUnchanged, keys };
  }

  #stateOf(session: Session, heap: Heap, history: History, extraEvents: number): DeviceState {
    const ids = (letters: readonly Letter[]) => letters.map(({ event }) => event.id);
    const facts = { ...history, taken: ids(history.taken), sent: ids(history.sent), extraEvents };
    const key = heap.fingerprint + JSON.stringify(facts);
    if (!this.states.has(key)) {
      const id = this.states.size;
      this.states.set(key, { id, session, history, extraEvents, deliveries: new Map() });
    }
    return this.states.get(key)!;
  }
}

function perform(session: SourceSession & TargetSession, move: Move): Step {
  switch (move.call) {
    case 'receive':
      return session.receive(move.letter.event);
    case 'redate':
      return session.redate(move.letter.event.id);
    case 'complete':
      return session.complete(move.isStored);
    case 'authenticate':
      session.authenticate(RELAYS[0], 'challenge');
      return { send: [] };
    default:
      return session[move.call]();
  }
}
