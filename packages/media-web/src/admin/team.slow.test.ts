import { createAuthTag } from '@buzz/blossom-auth';
import { hasProgram, scratchFolder } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { npubEncode } from 'nostr-tools/nip19';
import { expect, onTestFinished, test } from 'vitest';
import { operate, serve } from '../../test/servers.ts';
import { clientOf, newUser } from '../../test/users.ts';
import { describeInChromium, extensionFor } from '../../test/visits.ts';
import { wiretap } from '../../test/wiretap.ts';

/** Servers learn of each other's changes within 5 s. A busy machine is given far longer. */
const eventually = (ask) => expect.poll(ask, { timeout: 60_000, interval: 250 });

async function onMinio() {
  const minio = await startMinio();
  onTestFinished(() => minio.stop());
  return {
    BUZZ_S3_BUCKET: await minio.createBucket(),
    BUZZ_S3_ENDPOINT: minio.endpoint,
    BUZZ_S3_REGION: minio.region,
    BUZZ_S3_ACCESS_KEY: minio.credentials.accessKeyId,
    BUZZ_S3_SECRET_KEY: minio.credentials.secretAccessKey,
  };
}

/** Every request goes to the next server, behind one address. */
async function fromEmptyToTeam(visit, store, serverCount) {
  const servers = [];
  const front = await wiretap(servers);
  const settings = {
    ...store,
    BUZZ_MEDIA_BASE_URL: `${front.url}/media`,
    BUZZ_ALLOW_NIP_OA_AUTH: 'true',
  };
  servers.push(...(await Promise.all(Array.from({ length: serverCount }, () => serve(settings)))));
  const onAll = (ask) => Promise.all(servers.map(({ url }) => ask(url)));
  const everywhere = (value) => servers.map(() => value);
  const statusesOf = (link) =>
    onAll(async (url) => (await fetch(url + new URL(link).pathname)).status);
  const [ada, ben] = [newUser(), newUser()];
  // Each call goes round the servers, so the same answer several times in a row is from all of them.
  const rolesOf = async (user) => {
    const roles = [];
    for (const _ of servers) roles.push((await clientOf(user, front).me()).role);
    return roles;
  };

  await operate(
    servers[0],
    'members',
    'add',
    npubEncode(ada.pubkey),
    '--name',
    'Ada',
    '--role',
    'admin',
  );
  await eventually(() =>
    onAll(async (url) => (await (await fetch(`${url}/info`)).json()).reads),
  ).toEqual(everywhere('members'));
  await eventually(() => rolesOf(ada)).toEqual(everywhere('admin'));

  const member = await visit(front.url, extensionFor(ben));
  await member.sees('This server is for its members');
  await member.press('Use my extension');
  await member.sees(npubEncode(ben.pubkey));
  await member.expectAccessible();
  const request = await member.copy('Copy a request');

  const admin = await visit(front.url, {
    ...extensionFor(ada),
    viewport: { width: 360, height: 740 },
  });
  await admin.press('Use my extension');
  await admin.page.getByRole('link', { name: 'Admin' }).click();
  await admin.page.getByLabel('Their npub').fill(request);
  await admin.page.getByLabel('Name').fill('Ben <b>');
  await admin.press('Add member');
  await admin.sees('Ben <b>');
  await eventually(() => rolesOf(ben)).toEqual(everywhere('member'));

  await member.press('Check again');
  await member.sees('Drop or paste');
  await member.pick('refused/photo-with-gps.jpg');
  await member.cards.locator('img[data-loaded=true]').waitFor();
  const link = await member.copy('Copy link');
  const [photo] = await clientOf(ben, front).list();
  expect(link).not.toContain(photo.sha256);
  expect(await statusesOf(photo.url)).toEqual(everywhere(401));

  const outsider = await visit(front.url);
  await outsider.page.goto(link);
  expect(await outsider.page.locator('img').evaluate((image) => image.naturalWidth)).toBe(160);

  const robot = newUser();
  const agent = clientOf(robot, front, { authTag: createAuthTag(ben.key, robot.pubkey) });
  const { descriptor } = await agent.upload(Buffer.from('All is well.'), { name: 'status.txt' });
  expect(await (await clientOf(ada, front).download(descriptor.url)).text()).toBe('All is well.');

  await member.press('Report a file');
  await member.page.getByLabel('Link to the file').fill(link);
  await member.page.getByLabel('Details').fill('Wrong <i>photo');
  await member.expectAccessible();
  await member.press('Send the report');
  await member.sees('The admins have your report');
  await member.press('Done');

  await admin.page.reload();
  await admin.sees('Wrong <i>photo');
  await admin.page.locator('.reported img[data-loaded=true]').waitFor();
  await admin.page.getByRole('region', { name: 'Usage' }).getByText('Ben <b>').waitFor();
  await admin.expectAccessible();
  await admin.press('Take down');
  await admin.press('Take it down');
  await eventually(() => statusesOf(link)).toEqual(everywhere(404));
  await admin.press('Undo');
  // The file comes back, and its links stay ended.
  await admin.page.getByRole('button', { name: 'Undo' }).waitFor({ state: 'detached' });
  const { url: newLink } = await clientOf(ben, front).share(photo.url, { forSecs: 3600 });
  await eventually(() => statusesOf(newLink)).toEqual(everywhere(200));
  await eventually(() => statusesOf(link)).toEqual(everywhere(404));

  await admin.press('Remove Ben <b>');
  await admin.press('Remove');
  await eventually(() => rolesOf(ben)).toEqual(everywhere(null));
  await eventually(() => statusesOf(newLink)).toEqual(everywhere(404));
  await expect(agent.upload(Buffer.from('Still here?'))).rejects.toMatchObject({ status: 403 });
  await member.page.reload();
  await member.sees('You are not a member here');
  await member.press('Delete photo-with-gps.jpg');
  await member.press('Delete');
  await member.sees('Deleted photo-with-gps.jpg');
  return clientOf(ben, front).list();
}

describeInChromium((visit) => {
  test('an empty server on disk becomes a team with an admin, a member, an agent and a guest', async () => {
    const store = { BUZZ_MEDIA_DATA_DIR: scratchFolder(onTestFinished) };
    expect(await fromEmptyToTeam(visit, store, 1)).toEqual([]);
  });

  test.skipIf(!hasProgram('minio'))('and so do two servers on MinIO', async () => {
    expect(await fromEmptyToTeam(visit, await onMinio(), 2)).toEqual([]);
  });
});
