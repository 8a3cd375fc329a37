import { hasProgram, scratchFolder, TestProcess } from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { startServer } from '../src/server.ts';
import { readSettings } from '../src/settings/settings.ts';
import { openLibrary, openStore } from '../src/storage.ts';

const scratchSettings = () => ({
  BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
  BUZZ_MEDIA_DATA_DIR: scratchFolder(onTestFinished),
});

/** A server in this process, on a real socket, until the test ends. */
export async function serve(settings = {}, libraryOptions = {}) {
  const variables = { ...scratchSettings(), ...settings };
  const logs = [];
  const log = pino({ level: 'debug' }, { write: (line) => logs.push(JSON.parse(line)) });
  const server = await startServer(readSettings(variables), log, libraryOptions);
  onTestFinished(() => server.close());
  return { ...server, logs, variables, folder: variables.BUZZ_MEDIA_DATA_DIR };
}

/** A private community whose store holds these members, each given as `[user, role, name]`. */
export async function serveTeam(members, settings = {}) {
  const variables = { ...scratchSettings(), BUZZ_ALLOW_NIP_OA_AUTH: 'true', ...settings };
  const read = readSettings(variables);
  const library = await openLibrary(read, await openStore(read));
  const [{ id }] = read.readCommunities(0);
  for (const [{ pubkey }, role, name = ''] of members)
    await library.members.set(id, { pubkey, role, name });
  return serve(variables);
}

/** The built command. */
export function launch(settings = {}, args = []) {
  const env = { ...scratchSettings(), ...settings };
  const command = new TestProcess(
    process.execPath,
    [join(import.meta.dirname, '../dist/main.js'), ...args],
    { env },
  );
  onTestFinished(() => command.stop('SIGKILL'));
  return Object.assign(command, { folder: env.BUZZ_MEDIA_DATA_DIR });
}

/** Runs an operator's command to its end. */
export async function operate(settings, ...args) {
  const command = launch(settings, args);
  const code = await command.exited;
  const { stdout, stderr } = command;
  return { code, stdout, stderr, json: args.includes('--json') && stdout && JSON.parse(stdout) };
}

export async function launchAndWait(settings = {}) {
  const command = launch(settings);
  const [, url] = await command.waitFor(/"url":"([^"]+)"/);
  return Object.assign(command, { url });
}

/** The files under the data folder that a process holds open. Linux only. */
export function openDataFiles({ folder, child = process }) {
  const descriptors = `/proc/${child.pid}/fd`;
  return readdirSync(descriptors).flatMap((fd) => {
    try {
      return [readlinkSync(join(descriptors, fd))].filter((path) => path.startsWith(folder));
    } catch {
      return [];
    }
  });
}

export function communitiesFile(content) {
  const path = join(scratchFolder(onTestFinished), 'communities.json');
  writeFileSync(path, Array.isArray(content) ? JSON.stringify(content) : content);
  return path;
}

/** Defines a suite on MinIO. Its argument gives the settings for a new bucket, and MinIO itself. */
export function describeOnMinio(defineSuite) {
  describe.skipIf(!hasProgram('minio'))('on MinIO', () => {
    let minio;
    beforeAll(async () => {
      minio = await startMinio();
    });
    afterAll(() => minio.stop());
    const newBucket = async () => ({
      BUZZ_S3_BUCKET: await minio.createBucket(),
      BUZZ_S3_ENDPOINT: minio.endpoint,
      BUZZ_S3_REGION: minio.region,
      BUZZ_S3_ACCESS_KEY: minio.credentials.accessKeyId,
      BUZZ_S3_SECRET_KEY: minio.credentials.secretAccessKey,
    });
    defineSuite(newBucket, () => minio);
  });
}

export function describeEachStore(defineSuite) {
  describe('on disk', () => {
    defineSuite(async () => ({}));
  });
  describeOnMinio(defineSuite);
}
