import { makePreview } from '@buzz/media-transform';
import { validate } from '@buzz/media-validation';
import { createHash } from 'node:crypto';
import { MediaLibrary } from '../../src/index.ts';
import { Judge } from './judge.ts';
import { Network, seeded, SERVERS } from './network.ts';
import { operationsOn } from './operations.ts';
import { watchTicks } from './quiet.ts';

const OWNERS = ['a', 'b'].map((digit) => digit.repeat(64));
const COMMUNITIES = ['a', 'b'].map((name) => ({
  id: `${name.repeat(8)}-0000-4000-8000-000000000000`,
  baseUrl: `https://${name}.example/media`,
}));
const OLD_ID = '01J9W3ABCDEFGHJKMNPQRSTVWX';
const EXPECTED_ERRORS = ['store_unavailable', 'store_error', 'taken_down', 'cancelled'];
const QUOTA_ERRORS = ['quota_exceeded', 'quota_busy'];

function fileOf(bytes, ext, ...moreNames) {
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { bytes, ext, sha256, keys: [ext, ...moreNames].map((name) => `${sha256}.${name}`) };
}

const PIXEL = Buffer.from('R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=', 'base64');
const FILES = [fileOf(PIXEL, 'gif', 'thumb.jpg'), fileOf(Buffer.from('notes'), 'txt')];
/** Either file fits, but not both. */
const TIGHT_QUOTA = PIXEL.length + 4;

function writeBlob(network, { community, file }, more) {
  const [, thumb_url] = file.keys;
  const sidecar = { ext: file.ext, mime_type: 'a/b', size: file.bytes.length, thumb_url, ...more };
  for (const key of file.keys) network.write(key, file.bytes);
  network.write(`_meta/${community.id}/${file.sha256}.json`, Buffer.from(JSON.stringify(sidecar)));
}

function storeAsBuzzDoes(network, place) {
  writeBlob(network, place);
  place.isLegacy = true;
}

/** With a holding, where there is an entry now. */
function storeAsEarlierReleasesDid(network, place, owner) {
  const { community, file } = place;
  const tail = `${file.ext}.${file.bytes.length}.${OLD_ID}`;
  writeBlob(network, place, { claimed: true });
  for (const key of [
    `_claims/${file.sha256}/${community.id}.${owner}.${tail}`,
    `_owners/${community.id}/${owner}/${file.sha256}.${tail}`,
    `_uploads/${community.id}/${file.sha256}/${OLD_ID}.json`,
  ])
    network.write(key, Buffer.alloc(0));
  place.owners.set(owner, {});
}

const EVERYDAY = 'upload upload upload delete delete delete read read list collect gc'.split(' ');
const TEAMWORK = 'share share follow follow unshare rename cancel reserve enrol expel'.split(' ');

async function runSeed(seed, network, store) {
  const random = seeded(seed);
  // Otherwise one server counts a quota that all fits.
  const quotaBytes = random.chance(0.15) ? TIGHT_QUOTA : undefined;
  const libraries = [];
  // A new process, without the look-ups that were under way.
  network.onCrash = (server) =>
    (libraries[server] = new MediaLibrary({
      store,
      keepsRecords: true,
      quotaBytes: quotaBytes ?? (server === 1 ? 1e6 : undefined),
    }));
  SERVERS.forEach(network.onCrash);
  store.isRemote = random.chance(0.5);
  const files = random
    .pick(quotaBytes ? [FILES] : [[FILES[0]], [FILES[0]], [FILES[1]], FILES])
    .map((file) => ({ ...file }));
  const places = files.flatMap((file) => COMMUNITIES.map((community) => ({ file, community })));
  const judge = new Judge(network, places, quotaBytes);
  network.reset(random, () => judge.inspect());
  network.isDisk = !store.isRemote && random.chance(0.5);
  network.passDay();
  if (random.chance(0.15)) storeAsBuzzDoes(network, random.pick(places));
  else if (random.chance(0.2)) storeAsEarlierReleasesDid(network, places[0], OWNERS[0]);
  network.write('unknown key', PIXEL);
  judge.inspect();

  const operations = operationsOn({ libraries, store, judge, network, sponsor: OWNERS[0] });
  // The second owner is sometimes the agent of the first. A quota can be judged only if that stays so.
  const agentOdds = random.pick(quotaBytes ? [0, 1] : [0, 0.2, 1]);
  const expectedErrors = [...EXPECTED_ERRORS, ...(quotaBytes ? QUOTA_ERRORS : [])];
  const likelyPlaces = quotaBytes ? [places[0], places[2]] : [places[0]];
  function add(kind, choices = {}) {
    const place = random.pick(random.chance(0.6) ? likelyPlaces : places);
    const choice = {
      place,
      server: random.chance(0.4) ? 0 : random.pick(SERVERS),
      owner: random.chance(0.6) ? OWNERS[0] : random.pick(OWNERS),
      variant: place.file.keys.length > 1 && random.chance(0.4) ? 'thumbnail' : 'blob',
      declaredType: random.pick([undefined, 'text/markdown']),
      isAgent: random.chance(agentOdds),
      calls: random.pick([3, 6, 9, 12, 14]),
      ...choices,
    };
    const name = `${kind} ${network.trace.length}.${network.waiting.length}`;
    network.add(name, choice.server, () => {
      const [promise, onEnd] = operations[kind](choice);
      const check = (outcome) => {
        const { error } = outcome;
        if (error && !expectedErrors.includes(error.code)) judge.demand(false, `${error.stack}`);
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
    ...(random.chance(0.4) ? TEAMWORK : []),
    ...(quotaBytes ? ['upload', 'upload', 'reserve'] : []),
    ...(isHasty ? ['gcNow', 'gcNow', 'gcNow'] : []),
    ...random.pick([[], [], [], ['hide', 'hide', 'undo', 'read'], ['hide', 'erase', 'undo']]),
  ];
  network.faultOdds = random.pick([0, 0.01, 0.03, 0.08]);
  const switchOdds = random.pick([0.1, 0.2, 0.5]);
  // A first upload has the most to lose to a loss of power, so on a disk it often has company.
  if (network.isDisk && random.chance(0.5)) {
    for (const place of [places[0], places[0], places[0]]) add('upload', { place });
  } else {
    await alone('upload');
    if (random.chance(0.5)) await alone('delete');
  }
  for (let round = 0; round < 2; round += 1) {
    // No operation outlasts the grace period, so only here can it pass.
    if (random.chance(0.6)) network.passDay();
    for (let count = random.pick([3, 5, 7]); count > 0; count -= 1) add(random.pick(kinds));
    await network.runUntilIdle(switchOdds);
    if (network.isDisk && random.chance(0.5)) network.losePower();
  }

  // The store is well again. What is held is read, then everyone deletes, and all must go.
  network.faultOdds = 0;
  for (const place of places) await alone('read', { place, variant: 'blob' });
  for (const place of places)
    for (const owner of OWNERS)
      if (judge.hasKeysOf(place, owner)) await alone('delete', { place, owner });
  // Owning the file again must bring no link back.
  network.now += 6000;
  for (const place of places.filter(({ links }) => links.length > 0)) {
    const { owner } = place.links.at(-1);
    for (const kind of ['upload', 'follow', 'delete']) await alone(kind, { place, owner });
  }
  function demandErased(isDue) {
    for (const file of files) {
      const own = places.filter((place) => place.file === file);
      // A gc without grace can take the release of an upload that is still writing its sidecar.
      // What is left looks like a blob whose claims are lost, and is kept.
      const isInDoubt = ({ wasWithdrawn }) => isHasty && wasWithdrawn;
      const isKept = own.some((place) => place.isLegacy || isInDoubt(place)) && !file.isErased;
      if (!isKept && isDue(own))
        judge.demand(judge.remainsOf(file).length === 0, 'what all deleted is not erased');
    }
  }
  network.passDay();
  await alone('collect');
  // A failed upload's leftovers, and what a gc without grace raced with, are for the operator's gc.
  demandErased((own) => !isHasty && !own.some((place) => place.hasFailedUpload || place.isLegacy));
  await alone('gc');
  demandErased(() => true);
  judge.demand(judge.keysUnder('_links/').length === 0, 'a link outlives its date');
  judge.demand(judge.keysUnder('_tus/').length === 0, 'a part outlives its date');
  judge.demand(network.objects.has('unknown key'), 'an unknown key is gone');
  return { seed, violations: judge.violations, trace: network.trace, counts: network.counts };
}

/** Three servers on one bucket, in simulated time. `wrap` may break the store that they see. */
export async function openSimulation(wrap = (store) => store) {
  // Whatever is loaded at its first use must be there before.
  await Promise.all([makePreview(PIXEL), ...FILES.map(({ bytes }) => validate(bytes))]);
  const network = new Network();
  const store = wrap(network.store);

  // Not spies, which would keep millions of calls.
  async function run(seed) {
    const realNow = Date.now;
    const stopWatching = watchTicks();
    Date.now = performance.now = () => network.now;
    try {
      return await runSeed(seed, network, store);
    } finally {
      stopWatching();
      Date.now = realNow;
      delete performance.now;
    }
  }
  return { run };
}
