export interface Host {
  name: string;
  /** Empty when it is absent, 80 or 443. */
  port: string;
}

/** Reads a host or a URL, ignoring case, scheme, path, a trailing dot and default ports. */
export function parseHost(hostOrUrl: string): Host | undefined {
  const url = `http://${hostOrUrl.trim().replace(/^[a-z][a-z0-9+.-]*:\/\//i, '')}`;
  if (!URL.canParse(url)) return undefined;
  const { hostname, port } = new URL(url);
  return { name: hostname.replace(/\.$/, ''), port: port === '443' ? '' : port };
}

export function tagNamesHost(serverTag: string, host: string): boolean {
  const [named, actual] = [parseHost(serverTag), parseHost(host)];
  if (!named || !actual) return false;
  return named.name === actual.name && (named.port === '' || named.port === actual.port);
}
