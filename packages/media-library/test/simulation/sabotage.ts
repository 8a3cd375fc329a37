const NO_KEYS = async () => ({ objects: [], isTruncated: false });

const blindTo = (folder) => (store) => ({
  ...store,
  list: (prefix, ...rest) =>
    prefix.startsWith(folder) && prefix !== folder ? NO_KEYS : store.list(prefix, ...rest),
});

const withoutWriting = (isLeftOut) => (store) => ({
  ...store,
  put: async (key, content) => (isLeftOut(key, content) ? undefined : store.put(key, content)),
});

/** Each makes the real code act as if one rule of the protocol were missing. */
export const SABOTAGE = [
  ['the check for a mark is left out', blindTo('_marks/'), 'an acknowledged upload is lost'],
  [
    'the record is written after the sidecar',
    (store) => {
      const heldBack = [];
      return {
        ...store,
        async put(key, content) {
          if (key.startsWith('_uploads/')) return void heldBack.push([key, content]);
          await store.put(key, content);
          if (key.startsWith('_meta/'))
            for (const record of heldBack.splice(0)) await store.put(...record);
        },
      };
    },
    'readable without a record',
  ],
  [
    'the claim is written after the check for a mark',
    (store) => {
      const looks = [];
      return {
        ...store,
        async put(key, content) {
          const [, sha256] = /^_claims\/(\w+)/.exec(key) ?? [];
          const earlyLook = sha256 && (await store.list(`_marks/${sha256}/`)());
          await store.put(key, content);
          if (earlyLook) looks.push(earlyLook);
        },
        list: (prefix, ...rest) =>
          /^_marks\/./.test(prefix) && looks.length > 0
            ? async () => looks.pop()
            : store.list(prefix, ...rest),
      };
    },
    'an acknowledged upload is lost',
  ],
  [
    'the check that the bytes are still there is left out',
    (store) => {
      const written = new Map();
      return {
        ...store,
        put: (key, content) => store.put(key, content).then(() => void written.set(key, content)),
        stat: async (key) =>
          (await store.stat(key)) ??
          (key.startsWith('_') ? undefined : { size: written.get(key)?.size }),
      };
    },
    'an acknowledged upload is lost',
  ],
  [
    'a delete removes the sidecar',
    (store) => ({
      ...store,
      async delete(key) {
        const [, sha256, community] = /^_claims\/(\w+)\/([\w-]+)/.exec(key) ?? [];
        await store.delete(key);
        if (!sha256) return;
        const others = await store.list(`_claims/${sha256}/${community}`)();
        const sidecar = `_meta/${community}/${sha256}.json`;
        const isFlagged = (await store.stat(sidecar))?.bytes.includes('"claimed":true');
        if (isFlagged && others.objects.length === 0) await store.delete(sidecar);
      },
    }),
    'an acknowledged upload is lost',
  ],
  [
    'ending a link leaves it in place',
    (store) => ({
      ...store,
      delete: async (key) => (/^_(links|shares)/.test(key) ? undefined : store.delete(key)),
    }),
    'a link that has ended opens',
  ],
  [
    'an upgrade writes no entry for a holding',
    withoutWriting((key) => /^_lists.*01J9W3/.test(key)),
    'an upload is not in its list',
  ],
  ['takedowns are not looked for', blindTo('_takedowns/'), 'something taken down came back'],
  [
    'a delete leaves no word for the collector',
    withoutWriting((key) => key.startsWith('_released')),
    'what all deleted is not erased',
  ],
  [
    'uploads that race do not see each other',
    withoutWriting((key, content) => key.startsWith('_lists') && content.length === 0),
    'a quota is passed',
  ],
  [
    'no room is held for a resumable upload',
    withoutWriting((key) => key.includes('/-parts/')),
    'a quota is passed',
  ],
  ['agents are not noted', withoutWriting((key) => key.includes('/-agents/')), 'a quota is passed'],
  [
    'a community does not note that it has had members',
    withoutWriting((key) => key.endsWith('/listed')),
    'an enrolment is lost',
  ],
  [
    "an upload does not sync what it finds of another's",
    (store) => ({ ...store, secure: undefined }),
    'an acknowledged upload is lost',
  ],
];
