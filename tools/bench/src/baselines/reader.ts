// Bare node:http. It sends one file with the headers that it is given: from memory, or piped.
import { createReadStream, readFileSync } from 'node:fs';
import { listen } from './listen.ts';

const { FILE: path = '', HEADERS = '{}', FROM } = process.env;
const headers = JSON.parse(HEADERS) as Record<string, string>;

if (FROM === 'memory') {
  const body = readFileSync(path);
  listen((request, response) =>
    response.writeHead(200, headers).end(request.method === 'HEAD' ? undefined : body),
  );
} else {
  listen((request, response) => {
    const [start, end] = (request.headers.range?.match(/\d+/g) ?? []).map(Number);
    if (start === undefined || end === undefined) response.writeHead(200, headers);
    else {
      const range = `bytes ${start}-${end}/${headers['content-length']}`;
      response.writeHead(206, {
        ...headers,
        'content-length': end - start + 1,
        'content-range': range,
      });
    }
    createReadStream(path, { start, end }).pipe(response);
  });
}
