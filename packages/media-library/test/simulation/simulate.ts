import { makePreview } from '@buzz/media-transform';
import { scratchFolder } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { MediaLibrary } from '../../src/index.ts';
import { collectGarbage, takeDown, undoTakedown } from '../../src/upkeep/index.ts';
import { Judge } from './judge.ts';
import { Network, seeded } from './network.ts';

const DAY_AND_MORE_MS = 25 * 3_600_000;
const SERVERS = [0, 1, 2];
const OWNERS = ['a', 'b'].map((digit) => digit.repeat(64));
const COMMUNITIES = ['a', 'b'].map((name) => ({
  id: `${name.repeat(8)}-0000-4000-8000-000000000000`,
  baseUrl: `https://${name}.example/media`,
}));
const EXPECTED_ERRORS = ['store_unavailable', 'store_error', 'taken_down'];

function fileOf(bytes, ext, ...moreNames) {
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { bytes, ext, sha256, keys: [ext, ...moreNames].map((name) => `${sha256}.${name}`) };
}

const PIXEL = Buffer.from('R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=', 'base64');
const FILES = [fileOf(PIXEL, 'gif', 'thumb.jpg'), fileOf(Buffer.from('notes'), 'bin')];

function storeAsBuzzDoes(network, place) {
  const { community, file } = place;
  const sidecar = { ext: file.ext, mime_type: 'a/b', size: file.bytes.length };
  for (const key of file.keys) network.write(key, file.bytes);
  network.write(`_meta/${community.id}/${file.sha256}.json`, Buffer.from(JSON.stringify(sidecar)));
  place.isLegacy = true;
}

/** The library's real calls, each with the judge's view of it. */
function operationsOn({ libraries, store, judge }) {
  async function* once(bytes) {
    yield bytes;
  }
  async function read(library, { community, file }, variant) {
    const found = await library.find(community.id, file.sha256, variant);
    const stream = typeof found === 'string' ? undefined : await found.open();
    return stream ? Buffer.concat(await stream.toArray()) : null;
  }
  const collect = (scope, graceSecs) => () => [
    collectGarbage(store, { scope, graceSecs, apply: true }),
    () => {},
  ];
  const takedown =
    (erase) =>
    ({ place: { file } }) => [takeDown(store, file.sha256, { erase }), judge.takeDown(file, erase)];

  return {
    upload: ({ server, place, owner }) => [
      libraries[server].upload({ ...place, uploader: owner, body: once(place.file.bytes) }),
      judge.upload(place, owner),
    ],
    delete: ({ server, place, owner }) => [
      libraries[server].delete(place.community.id, owner, place.file.sha256),
      judge.delete(place, owner, server),
    ],
    read: ({ server, place, variant }) => [
      read(libraries[server], place, variant),
      judge.read(place, server, variant),
    ],
    list: ({ server, place, owner }) => [
      libraries[server].list(place.community, owner),
      judge.list(place, owner),
    ],
    collect: collect('deleted'),
    gc: collect('all'),
    gcNow: collect('all', 0),
    hide: takedown(false),
    erase: takedown(true),
    undo: ({ place: { file } }) => [undoTakedown(store, file.sha256), judge.undo(file)],
  };
}

const EVERYDAY = 'upload upload upload delete delete delete read read list collect gc'.split(' ');

async function runSeed(seed, { network, libraries, store }) {
  const random = seeded(seed);
  const files = FILES.slice(0, random.pick([1, 1, 1, 2])).map((file) => ({ ...file }));
  const places = files.flatMap((file) => COMMUNITIES.map((community) => ({ file, community })));
  const judge = new Judge(network, places);
  network.reset(random, () => judge.inspect());
  network.now += DAY_AND_MORE_MS;
  if (random.chance(0.15)) storeAsBuzzDoes(network, random.pick(places));
  network.write('unknown key', PIXEL);
  judge.inspect();

  const operations = operationsOn({ libraries, store, judge });
  function add(kind, choices = {}) {
    const place = random.chance(0.6) ? places[0] : random.pick(places);
    const choice = {
      place,
      server: random.chance(0.4) ? 0 : random.pick(SERVERS),
      owner: random.chance(0.6) ? OWNERS[0] : random.pick(OWNERS),
      variant: place.file.keys.length > 1 && random.chance(0.4) ? 'thumbnail' : 'blob',
      ...choices,
    };
    const name = `${kind} ${network.trace.length}.${network.waiting.length}`;
    network.add(name, choice.server, () => {
      const [promise, onEnd] = operations[kind](choice);
      const check = (outcome) => {
        const { error } = outcome;
        judge.demand(!error || EXPECTED_ERRORS.includes(error.code), String(error?.stack));
        onEnd(outcome);
      };
      return [promise, check];
    });
  }
  async function alone(kind, choices) {
    add(kind, choices);
    await network.runUntilIdle(0);
  }

  const isHasty = random.chance(0.5);
  const kinds = [
    ...EVERYDAY,
    ...(isHasty ? ['gcNow', 'gcNow', 'gcNow'] : []),
    ...random.pick([[], [], [], ['hide', 'hide', 'undo', 'read'], ['hide', 'erase', 'undo']]),
  ];
  network.faultOdds = random.pick([0, 0.01, 0.03, 0.08]);
  const switchOdds = random.pick([0.1, 0.2, 0.5]);
  await alone('upload');
  if (random.chance(0.5)) await alone('delete');
  for (let round = 0; round < 2; round += 1) {
    // No operation outlasts the grace period, so only here can it pass.
    if (random.chance(0.6)) network.now += DAY_AND_MORE_MS;
    for (let count = random.pick([3, 5, 7]); count > 0; count -= 1) add(random.pick(kinds));
    await network.runUntilIdle(switchOdds);
  }

  // The store is well again. What is held is read, then everyone deletes, and all must go.
  network.faultOdds = 0;
  for (const place of places) await alone('read', { place, variant: 'blob' });
  for (const place of places) for (const owner of OWNERS) await alone('delete', { place, owner });
  function demandErased(isDue) {
    for (const file of files) {
      const own = places.filter((place) => place.file === file);
      const isKept = own.some(({ isLegacy }) => isLegacy) && !file.isErased;
      if (!isKept && isDue(own))
        judge.demand(judge.remainsOf(file).length === 0, 'what all deleted is not erased');
    }
  }
  network.now += DAY_AND_MORE_MS;
  await alone('collect');
  // A failed upload's leftovers, and what a gc without grace raced with, are for the operator's gc.
  demandErased((own) => !isHasty && !own.some((place) => place.hasFailedUpload || place.isLegacy));
  await alone('gc');
  demandErased(() => true);
  judge.demand(network.objects.has('unknown key'), 'an unknown key is gone');
  return { seed, violations: judge.violations, trace: network.trace, ...network.counts };
}

/** Three servers on one bucket, in simulated time. `wrap` may break the store that they see. */
export async function openSimulation(wrap = (store) => store) {
  await makePreview(PIXEL);
  const network = new Network();
  const store = wrap(network.store);
  const options = { store, tempFolder: scratchFolder(onTestFinished), keepsRecords: true };
  const libraries = await Promise.all(SERVERS.map(() => MediaLibrary.open(options)));
  // A new process, without the look-ups that were under way. Opening only prepares the folder again.
  network.onCrash = (server) => (libraries[server] = new MediaLibrary(options));

  // Not spies, which would keep millions of calls.
  async function run(seed) {
    const realNow = Date.now;
    Date.now = performance.now = () => network.now;
    try {
      return await runSeed(seed, { network, libraries, store });
    } finally {
      Date.now = realNow;
      delete performance.now;
    }
  }

  /** Runs seeds from 0 on, and stops at the first that breaks a promise, or the one that is named. */
  async function explore(seeds, sought) {
    const totals = { seeds: 0, calls: 0, failures: 0, crashes: 0 };
    for (; totals.seeds < seeds; totals.seeds += 1) {
      const { seed, violations, trace, ...counts } = await run(totals.seeds);
      const violation = violations.find((one) => one === (sought ?? one));
      if (violation) return { totals, seed, violation, trace };
      for (const name of Object.keys(counts)) totals[name] += counts[name];
    }
    return { totals };
  }
  return { run, explore };
}
