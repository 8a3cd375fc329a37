import { collectGarbage, takeDown, undoTakedown } from '../../src/upkeep/index.ts';

const LABEL = '1'.repeat(32);
/** Long enough to see one of the simulation's days, and not two. */
const LINK_SECS = 30 * 3600;
const CANCELLED = Object.assign(new Error('cancelled'), { code: 'cancelled' });

async function* once(bytes) {
  yield bytes;
}

async function read(library, { community, file }, variant) {
  const found = await library.find(community.id, file.sha256, variant);
  const stream = typeof found === 'string' ? undefined : await found.open();
  return stream ? Buffer.concat(await stream.toArray()) : null;
}

const unjudged = (promise) => [promise, () => {}];

/** The library's real calls, each with the judge's view of it. */
export function operationsOn({ libraries, store, judge, network, sponsor }) {
  const collect = (scope, graceSecs) => () =>
    unjudged(collectGarbage(store, { scope, graceSecs, apply: true }));
  const takedown =
    (erase) =>
    ({ place: { file } }) => [takeDown(store, file.sha256, { erase }), judge.takeDown(file, erase)];
  const accountOf = ({ place, owner, isAgent }) => ({
    community: place.community.id,
    owner,
    sponsor: isAgent && owner !== sponsor ? sponsor : undefined,
  });

  function upload(choice, signal) {
    const { server, place, owner, declaredType } = choice;
    const request = {
      community: place.community,
      uploader: owner,
      sponsor: accountOf(choice).sponsor,
      body: once(place.file.bytes),
      declaredSize: place.file.bytes.length,
      declaredType,
      signal,
      // The search for a private key would wait for a module, and not for the store.
      keepMetadata: true,
    };
    return [libraries[server].upload(request), judge.upload(place, owner, request.sponsor)];
  }

  return {
    upload,
    /** An upload whose sender leaves after a number of anyone's store calls. */
    cancel(choice) {
      const at = network.counts.calls + choice.calls;
      const signal = new AbortController().signal;
      signal.throwIfAborted = () => {
        if (network.counts.calls >= at) throw CANCELLED;
      };
      return upload(choice, signal);
    },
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
    rename: ({ server, place, owner }) =>
      unjudged(libraries[server].rename(place.community, owner, place.file.sha256, 'a name')),
    share(choice) {
      const { server, place } = choice;
      const link = { sha256: place.file.sha256, until: Math.floor(network.now / 1000) + LINK_SECS };
      const creating = libraries[server].links.create({ ...accountOf(choice), ...link });
      return [creating, judge.share(place, accountOf(choice))];
    },
    follow({ server, place }) {
      const link = place.links.at(-1);
      const finding = libraries[server].links.find(place.community.id, link?.id ?? 'none');
      return [finding, judge.follow(link)];
    },
    unshare({ server, place }) {
      const link = place.links.at(-1) ?? { owner: sponsor, id: 'none' };
      const removing = libraries[server].links.remove(place.community.id, link.owner, link.id);
      return [removing, judge.endOf([link])];
    },
    reserve(choice) {
      const { parts } = libraries[choice.server];
      const reserving = parts.reserve({
        ...accountOf(choice),
        label: LABEL,
        size: 3 * choice.calls,
      });
      const fill = (part) => store.put(`_tus/${part.id}`, Buffer.from('part')).then(() => part);
      return [reserving.then(fill), judge.reserve(accountOf(choice))];
    },
    enrol: ({ server, place, owner }) => [
      libraries[server].members.set(place.community.id, { pubkey: owner, role: 'member' }),
      judge.enrol(place.community.id, owner),
    ],
    expel: ({ server, place, owner }) => [
      libraries[server].members.remove(place.community.id, owner),
      judge.expel(place, owner),
    ],
    collect: collect('deleted'),
    gc: collect('all'),
    gcNow: collect('all', 0),
    hide: takedown(false),
    erase: takedown(true),
    undo: ({ place: { file } }) => [undoTakedown(store, file.sha256), judge.undo(file)],
  };
}
