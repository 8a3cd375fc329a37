import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { beginUpload, newUser, nextAnswer, upload } from '../../test/client.ts';
import { serve } from '../../test/servers.ts';

test('200 slow senders are all being read, and an upload is answered beside them', async () => {
  const server = await serve();
  const slow = Buffer.alloc(1_000_000, 'slow');
  const users = Array.from({ length: 50 }, newUser);
  const tokens = await Promise.all(
    users.map((user) => user.token('upload', { hashes: ['0'.repeat(64)] })),
  );
  const sockets = await Promise.all(
    [...tokens, ...tokens, ...tokens, ...tokens].map(async (authorization) => {
      const socket = await beginUpload(server, slow, { authorization, expect: '100-continue' });
      expect(await nextAnswer(socket)).toMatch(/^HTTP\/1.1 100/);
      socket.write(slow.subarray(0, 8192));
      return socket;
    }),
  );
  expect((await upload(server, fixture('photo.jpg'))).status).toBe(201);
  expect(server.logs.filter(({ code }) => code)).toEqual([]);
  for (const socket of sockets) socket.destroy();
});
