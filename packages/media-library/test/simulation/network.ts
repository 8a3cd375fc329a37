import { Readable } from 'node:stream';
import { StoreError } from '../../src/store.ts';
import { quiet } from './quiet.ts';

/** mulberry32. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    next,
    chance: (odds) => next() < odds,
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}

export const SERVERS = [0, 1, 2];

const PAGE_SIZE = 8;

const folderOf = (key) => key.slice(0, key.lastIndexOf('/') + 1);

/** A stream that gives `toArray` its bytes without the dozen ticks of reading them. */
class Body extends Readable {
  constructor(bytes) {
    super();
    this.bytes = bytes;
  }

  _read() {
    this.push(this.bytes);
    this.push(null);
  }

  async toArray() {
    return [this.bytes];
  }
}

/**
 * One bucket in memory, and every call on its way there. Nothing happens until `step` picks a call,
 * which may then succeed, fail, fail and take effect all the same (now or later), or crash its server.
 * On a disk, all see a change at once, but it is durable only when its folder has been synced.
 */
export class Network {
  /** What waits for its turn: `{ operation, run }`. */
  waiting = [];
  #current;
  #serial = 0;
  /** For each key that has changed since its folder was synced, what it held then. */
  #unsynced = new Map();

  reset(random, onChange) {
    Object.assign(this, { random, onChange, objects: new Map(), faultOdds: 0, trace: [] });
    this.counts = { calls: 0, failures: 0, crashes: 0, powerLosses: 0 };
    this.running = new Set();
    this.now = Date.UTC(2030, 0, 1);
    this.isDisk = false;
    this.#unsynced.clear();
  }

  /** No change stays unsynced for that long. */
  passDay() {
    this.now += 25 * 3_600_000;
    this.#unsynced.clear();
  }

  /** Every server dies, and each change that was not synced may vanish. */
  losePower() {
    this.counts.powerLosses += 1;
    this.trace.push('POWER FAILS');
    this.waiting = [];
    for (const server of SERVERS) this.#crash(server);
    for (const [key, object] of this.#unsynced) {
      if (this.random.chance(0.3)) continue;
      this.trace.push(`the change to ${key} VANISHES`);
      this.objects.delete(key);
      if (object) this.objects.set(key, { ...object, serial: (this.#serial += 1) });
    }
    this.#unsynced.clear();
    this.onChange();
  }

  #sync(key) {
    const folder = folderOf(key);
    for (const other of this.#unsynced.keys())
      if (folderOf(other) === folder) this.#unsynced.delete(other);
  }

  async #change(method, key, effect) {
    await this.#call(method, key, () => {
      if (this.isDisk && !this.#unsynced.has(key)) this.#unsynced.set(key, this.objects.get(key));
      effect();
    });
    if (!this.isDisk) return;
    // A slow sync leaves others time to rely on the change.
    if (this.random.chance(0.3)) this.#current.rank *= this.random.next() / 10;
    await this.#call('sync', key, () => this.#sync(key));
  }

  write(key, bytes) {
    const serial = this.objects.get(key)?.serial ?? (this.#serial += 1);
    this.objects.set(key, {
      key,
      bytes,
      serial,
      size: bytes.length,
      modifiedAt: new Date(this.now),
    });
  }

  objectsUnder(prefix) {
    const found = [];
    // Most keys differ from a prefix in their second character, and `startsWith` is slow.
    const second = prefix[1];
    for (const object of this.objects.values())
      if ((second ?? object.key[1]) === object.key[1] && object.key.startsWith(prefix))
        found.push(object);
    return found;
  }

  /** In order of creation and not of name, since ULIDs would make that differ from run to run. */
  #page(prefix, pageSize, token = '0') {
    const rest = this.objectsUnder(prefix).filter(({ serial }) => serial > +token);
    const objects = rest.slice(0, Math.min(pageSize, PAGE_SIZE));
    const isTruncated = rest.length > objects.length;
    return { objects, isTruncated, nextToken: String(objects.at(-1)?.serial) };
  }

  store = {
    put: async (key, content) => {
      const bytes = content.read ? await content.read(0, content.size) : content;
      await this.#change('put', key, () => this.write(key, Buffer.from(bytes)));
    },
    get: async (key) => {
      const object = await this.#call('get', key, () => this.objects.get(key));
      return object && new Body(object.bytes);
    },
    stat: (key) => this.#call('stat', key, () => this.objects.get(key)),
    delete: (key) => this.#change('delete', key, () => this.objects.delete(key)),
    secure: (key) => (this.isDisk ? this.#call('sync', key, () => this.#sync(key)) : undefined),
    list:
      (prefix, pageSize = PAGE_SIZE) =>
      (token) =>
        this.#call('list', prefix, () => this.#page(prefix, pageSize, token)),
  };

  #call(method, key, effect) {
    const operation = this.#current;
    const { random } = this;
    const isWrite = method === 'put' || method === 'delete';
    const apply = () => {
      this.trace.push(`${operation.name}: ${method} ${key}`);
      const result = effect();
      if (isWrite) this.onChange();
      return result;
    };
    return new Promise((resolve, reject) => {
      const run = () => {
        this.counts.calls += 1;
        if (!random.chance(this.faultOdds)) {
          const result = apply();
          if (random.chance(0.15)) this.waiting.push({ operation, run: () => resolve(result) });
          else resolve(result);
        } else if (random.chance(0.3)) {
          if (isWrite) this.#mayStillLand(apply);
          this.counts.crashes += 1;
          if (this.isDisk && random.chance(0.7)) this.losePower();
          else this.#crash(operation.server);
        } else {
          this.counts.failures += 1;
          this.trace.push(`${operation.name}: ${method} ${key} FAILS`);
          if (isWrite) this.#mayStillLand(apply);
          reject(new StoreError(new Error('injected')));
        }
      };
      this.waiting.push({ operation, run, apply: isWrite && apply });
    });
  }

  #mayStillLand(apply) {
    const fate = this.random.pick(['lost', 'landed', 'late']);
    if (fate === 'landed') apply();
    if (fate === 'late') this.waiting.push({ operation: { rank: this.random.next() }, run: apply });
  }

  /** Its operations never hear again, so none of their clean-up runs. */
  #crash(server) {
    this.trace.push(`server ${server} CRASHES`);
    this.onCrash(server);
    const sent = this.waiting.filter(({ operation }) => operation.server === server);
    this.waiting = this.waiting.filter((call) => !sent.includes(call));
    for (const { apply } of sent) if (apply) this.#mayStillLand(apply);
    for (const operation of this.running) if (operation.server === server) operation.end();
  }

  /** `begin` gives a promise, and a function that hears `{ value }`, `{ error }`, or `{}` for a crash. */
  add(name, server, begin) {
    const operation = { name, server, rank: this.random.next() };
    const run = () => {
      this.trace.push(`${name} begins on server ${server}`);
      const [promise, onEnd] = begin();
      operation.end = (outcome = {}) => {
        this.running.delete(operation);
        this.trace.push(`${name} ends ${'value' in outcome ? 'well' : 'badly'}`);
        onEnd(outcome);
      };
      this.running.add(operation);
      promise.then(
        (value) => operation.end({ value }),
        (error) => operation.end({ error }),
      );
    };
    this.waiting.push({ operation, run });
  }

  /** The highest rank runs, and now and then loses it: rare races need one side to stand still for long. */
  async runUntilIdle(switchOdds) {
    const { random } = this;
    while (this.waiting.length > 0) {
      let top = 0;
      for (const { operation } of this.waiting) top = Math.max(top, operation.rank);
      const call = random.pick(this.waiting.filter(({ operation }) => operation.rank === top));
      this.waiting.splice(this.waiting.indexOf(call), 1);
      if (random.chance(switchOdds)) call.operation.rank = top * random.next();
      this.now += random.chance(0.02) ? 3000 : 10;
      this.#current = call.operation;
      const running = this.running.size;
      call.run();
      await quiet();
      // The worst moment for it is just after an answer.
      const isExposed = switchOdds > 0 && this.running.size < running && this.#unsynced.size > 0;
      if (isExposed && random.chance(0.3)) this.losePower();
    }
    if (this.running.size > 0) throw new Error('An operation waits for something but the store.');
  }
}
