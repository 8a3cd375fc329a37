import { expect, test } from 'vitest';
import { Directory } from './communities.ts';

const directoryOf = (...hosts) =>
  new Directory(hosts.map((id) => ({ id, baseUrl: `http://${id}/media` })));
const several = directoryOf('a.example', 'b.example:1', 'b.example:2', 'localhost:3000');

test.each([
  ['A.Example.', 'a.example'],
  ['a.example:8080', 'a.example'],
  ['b.example:2', 'b.example:2'],
  ['b.example', undefined],
  ['sub.a.example', undefined],
  ['127.0.0.1:3000', undefined],
  ['', undefined],
])('among several, Host %j is %j', (host, id) => {
  expect(several.find(host)?.id).toBe(id);
});

test('loopback names stand for each other, and for no public name', () => {
  expect(directoryOf('localhost:3000').find('127.0.0.1:3000')?.id).toBe('localhost:3000');
  expect(directoryOf('a.example').find('127.0.0.1:3000')).toBeUndefined();
});
