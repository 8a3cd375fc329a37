import { empty } from '../http/answer.ts';
import type { Handler, Services } from '../http/context.ts';
import type { Route } from '../http/router.ts';
import { page, pageAsset } from '../page/routes.ts';
import { MODERATION } from './admin.ts';
import { info, whoAmI } from './info.ts';
import { createLink, listLinks, removeLink } from './links.ts';
import { mirror } from './mirror.ts';
import { claimAgain, list, remove } from './owned.ts';
import { hashInPath, parameterOf } from './parameters.ts';
import { preflight } from './preflight.ts';
import { readByHash, readByLink, readOwn } from './read.ts';
import { report } from './report.ts';
import { TUS_OPTIONS, tusRoutes } from './tus.ts';
import { upload } from './upload.ts';

/** Beside a relay of Block's buzz, a proxy may send us little but `/media`. */
const alsoUnderMedia = (path: string): string[] => [path, `/media${path}`];

/** Only a hash is matched, so that an app that mounts these keeps its other paths. Hono takes no `{64}`. */
const BLOB = alsoUnderMedia(`/:name{${'[0-9a-f]'.repeat(64)}[^/]*}`);

const options: Handler = () => empty(204, { 'Access-Control-Max-Age': '86400', ...TUS_OPTIONS });

const API: Route[] = [
  ['PUT', ['/upload'], 'upload', (exchange) => upload(exchange, 'upload')],
  [
    'PUT',
    ['/media/upload'],
    'upload',
    (exchange) => upload(exchange, 'upload', { isMediaOnly: true }),
  ],
  ['PUT', ['/media'], 'media', (exchange) => upload(exchange, 'media')],
  ['GET', ['/upload'], 'preflight', (exchange) => preflight(exchange, 'upload')],
  ['GET', ['/media'], 'preflight', (exchange) => preflight(exchange, 'media')],
  ['PUT', ['/mirror'], 'mirror', mirror],
  ['PUT', ['/report'], 'report', report],
  ['GET', ['/list/:pubkey'], 'list', list],
  ['GET', BLOB, 'read', (exchange) => readByHash(exchange, parameterOf(exchange, 'name'))],
  ['DELETE', BLOB, 'delete', remove],

  ['GET', alsoUnderMedia('/info'), 'other', info],
  ['GET', alsoUnderMedia('/me'), 'other', whoAmI],
  [
    'GET',
    alsoUnderMedia('/files/:sha256'),
    'read',
    (exchange) => readOwn(exchange, hashInPath(exchange)),
  ],
  ['PUT', alsoUnderMedia('/files/:sha256'), 'files', claimAgain],
  [
    'GET',
    alsoUnderMedia('/s/:id'),
    'read',
    (exchange) => readByLink(exchange, parameterOf(exchange, 'id')),
  ],
  ['GET', alsoUnderMedia('/links'), 'links', listLinks],
  ['POST', alsoUnderMedia('/links'), 'links', createLink],
  ['DELETE', alsoUnderMedia('/links/:id'), 'links', removeLink],
  ...MODERATION,
];

const PAGE: Route[] = [
  ['GET', ['/', '/index.html'], 'other', page],
  ['GET', ['/page/:name'], 'other', pageAsset],
];

/** Every route that can be mounted, and the `more` of whoever serves them. */
export function routesFor({ resumable, switches }: Services, more: Route[] = []): Route[] {
  const routes = [
    ...API,
    ...(resumable ? tusRoutes(resumable) : []),
    ...(switches.page ? PAGE : []),
    ...more,
  ];
  const paths = new Set(routes.flatMap(([, each]) => each));
  return [['OPTIONS', [...paths], 'other', options], ...routes];
}
