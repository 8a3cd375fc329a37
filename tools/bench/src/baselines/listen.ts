import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export function listen(handle: RequestListener): void {
  const server = createServer({ keepAliveTimeout: 65_000 }, handle).listen(0, '127.0.0.1', () => {
    console.log(
      JSON.stringify({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }),
    );
  });
}
