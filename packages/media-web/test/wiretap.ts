import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * Stands before servers, gives them the requests in turn, and keeps each. `meddle` is handed the
 * request and a function that passes it on, and gives the answer, or nothing to cut the connection.
 */
export async function wiretap(servers, meddle = (_sent, pass) => pass()) {
  const requests = [];
  async function forward({ method, path, headers, body }, { url }) {
    const outgoing = request(url + path, { method, headers, agent: false });
    const [answer] = await once(outgoing.on('error', () => {}).end(body), 'response');
    return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
  }
  async function handle(incoming, response) {
    const { method, url: path, headers } = incoming;
    const sent = { method, path, headers, body: await buffer(incoming) };
    const server = servers[requests.push(sent) % servers.length];
    const answer = await meddle(sent, (changed = sent) => forward(changed, server));
    if (answer) response.writeHead(answer.status, answer.headers).end(answer.body);
    else response.destroy();
  }
  const tap = createServer((incoming, response) => {
    handle(incoming, response).catch(() => response.destroy());
  });
  await once(tap.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => tap.close().closeAllConnections());
  return { url: `http://127.0.0.1:${tap.address().port}`, requests };
}
