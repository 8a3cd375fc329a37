import { createAuthTag } from '@buzz/blossom-auth';
import { repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { newNote, newPerson } from '../test/people.ts';
import { mediaServer } from '../test/servers.ts';

const boss = newPerson();
const env = { BUZZ_MEDIA_DATA_DIR: scratchFolder(afterAll), BUZZ_ALLOW_NIP_OA_AUTH: 'true' };
const main = join(repositoryRoot, 'services/media-server/dist/main.js');
await new TestProcess(process.execPath, [main, 'members', 'add', boss.pubkey, '--role', 'admin'], {
  env,
}).exited;
const { url } = await mediaServer(afterAll, env);
const { admin } = boss.at(url);

async function newMember(name) {
  const person = newPerson();
  await admin.addMember(person.pubkey, { role: 'member', name });
  return person;
}

test('an admin adds a member, sees their usage, and removes them', async () => {
  const person = await newMember('Ζωή');
  const client = person.at(url);
  await client.upload(newNote());
  expect(await client.me()).toEqual({ pubkey: person.pubkey, role: 'member', name: 'Ζωή' });
  expect(await admin.members()).toContainEqual({
    pubkey: person.pubkey,
    role: 'member',
    name: 'Ζωή',
    source: 'store',
  });
  expect(await admin.usage()).toContainEqual({
    pubkey: person.pubkey,
    name: 'Ζωή',
    files: 1,
    bytes: 42,
  });
  await expect(client.admin.members()).rejects.toMatchObject({ code: 'not_allowed' });

  await admin.removeMember(person.pubkey);
  expect([(await client.me()).role, (await client.list()).length]).toEqual([null, 1]);
  await expect(client.upload(newNote())).rejects.toMatchObject({
    code: 'not_a_member',
    isTransient: false,
  });
});

test('a reader and a removed member still take their own files away, by name, and no others', async () => {
  const person = await newMember('Leaver');
  const client = person.at(url);
  const [file, name] = [newNote(), '報告 "100%";.txt'];
  const own = (await client.upload(file, { name })).descriptor.url;
  const other = (await boss.at(url).upload(newNote(), { name: 'secret.txt' })).descriptor.url;

  await admin.addMember(person.pubkey, { role: 'reader' });
  expect([await client.nameOf(own), await client.nameOf(other)]).toEqual([name, undefined]);
  await admin.removeMember(person.pubkey);
  expect(await client.nameOf(own)).toBe(name);
  expect(await (await client.download(own)).text()).toBe(await file.text());
  await expect(client.download(other)).rejects.toMatchObject({ code: 'not_a_member' });
});

test('a reported file is taken down and brought back, and its owner ends a link', async () => {
  const client = (await newMember('Owner')).at(url);
  const {
    descriptor: { sha256 },
  } = await client.upload(newNote());
  let link = await client.share(sha256, { forSecs: 3600 });
  const statusOfLink = async () => (await fetch(link.url)).status;
  expect(await client.links()).toEqual([link]);

  await boss.at(url).report(link.url, { type: 'spam', reason: 'A test' });
  expect(await admin.reports()).toMatchObject([
    { sha256, reports: [{ reporter: boss.pubkey, type: 'spam', content: 'A test' }] },
  ]);
  await admin.takeDown(sha256, { reason: 'Spam' });
  expect([await admin.takedowns(), await statusOfLink()]).toMatchObject([
    [{ sha256, reason: 'Spam' }],
    404,
  ]);
  await admin.undoTakedown(sha256);
  await admin.dismissReports(sha256);
  expect(await admin.reports()).toEqual([]);

  link = await client.share(sha256, { until: link.until });
  expect(await statusOfLink()).toBe(200);
  await client.unshare(link.id);
  expect([await client.links(), await statusOfLink()]).toEqual([[], 404]);
});

test('an agent uploads, renames, reads and reports for its owner, but is no admin', async () => {
  const agent = newPerson();
  const client = agent.at(url, { authTag: createAuthTag(boss.key, agent.pubkey) });
  const file = newNote();
  const { descriptor } = await client.upload(file);
  await client.rename(descriptor.url, 'plan.txt');
  expect(await client.nameOf(descriptor.sha256)).toBe('plan.txt');
  expect(await boss.at(url).nameOf(descriptor.sha256)).toBeUndefined();
  expect(await (await client.download(descriptor.url)).text()).toBe(await file.text());
  await client.report(descriptor.url);
  await expect(client.admin.usage()).rejects.toMatchObject({ status: 403 });

  const cookie = `nostr_get=${(await boss.at(url).readToken()).token}`;
  expect((await fetch(`${url}/${descriptor.sha256}`, { headers: { cookie } })).status).toBe(200);
});
