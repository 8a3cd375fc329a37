import { Readable } from 'node:stream';
import { setImmediate as quiet } from 'node:timers/promises';
import { StoreError } from '../../src/store.ts';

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

const PAGE_SIZE = 8;

/**
 * One bucket in memory, and every call on its way there. Nothing happens until `step` picks a call,
 * which may then succeed, fail, fail and take effect all the same (now or later), or crash its server.
 */
export class Network {
  now = Date.UTC(2030, 0, 1);
  /** What waits for its turn: `{ operation, run }`. */
  waiting = [];
  #current;
  #serial = 0;

  reset(random, onChange) {
    Object.assign(this, { random, onChange, objects: new Map(), faultOdds: 0, trace: [] });
    this.counts = { calls: 0, failures: 0, crashes: 0 };
    this.running = new Set();
  }

  write(key, bytes) {
    const serial = this.objects.get(key)?.serial ?? (this.#serial += 1);
    this.objects.set(key, { bytes, serial, size: bytes.length, modifiedAt: new Date(this.now) });
  }

  /** In order of creation and not of name, since ULIDs would make that differ from run to run. */
  #page(prefix, pageSize, token = '0') {
    const rest = [];
    for (const [key, object] of this.objects)
      if (key.startsWith(prefix) && object.serial > Number(token)) rest.push({ key, ...object });
    const objects = rest.slice(0, Math.min(pageSize, PAGE_SIZE));
    const isTruncated = rest.length > objects.length;
    return { objects, isTruncated, nextToken: String(objects.at(-1)?.serial) };
  }

  store = {
    put: async (key, content) => {
      const bytes = content.read ? await content.read(0, content.size) : content;
      await this.#call('put', key, () => this.write(key, Buffer.from(bytes)));
    },
    get: async (key) => {
      const object = await this.#call('get', key, () => this.objects.get(key));
      return object && Readable.from([object.bytes]);
    },
    stat: (key) => this.#call('stat', key, () => this.objects.get(key)),
    delete: (key) => this.#call('delete', key, () => void this.objects.delete(key)),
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
          this.#crash(operation.server);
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
    this.counts.crashes += 1;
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
      const top = Math.max(...this.waiting.map(({ operation }) => operation.rank));
      const call = random.pick(this.waiting.filter(({ operation }) => operation.rank === top));
      this.waiting.splice(this.waiting.indexOf(call), 1);
      if (random.chance(switchOdds)) call.operation.rank = top * random.next();
      this.now += random.chance(0.02) ? 3000 : 10;
      this.#current = call.operation;
      call.run();
      await quiet();
    }
    if (this.running.size > 0) throw new Error('An operation waits for something but the store.');
  }
}
