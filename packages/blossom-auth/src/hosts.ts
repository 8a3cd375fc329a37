export interface Host {
  name: string;
  /** Empty when it is absent, 80 or 443. */
  port: string;
}

/** Reads a host or a URL, ignoring case, scheme, path, a trailing dot and default ports. */
export function parseHost(hostOrUrl: string): Host | undefined {
  // Not `URL.canParse`: once Node 20 has optimised the call, it misreads letters such as ü.
  const url = URL.parse(`http://${hostOrUrl.trim().replace(/^[a-z][a-z0-9+.-]*:\/\//i, '')}`);
  if (!url) return undefined;
  const { hostname, port } = url;
  return { name: hostname.replace(/\.$/, ''), port: port === '443' ? '' : port };
}

export function tagNamesHost(serverTag: string, host: string): boolean {
  const [named, actual] = [parseHost(serverTag), parseHost(host)];
  if (!named || !actual) return false;
  return named.name === actual.name && (named.port === '' || named.port === actual.port);
}
