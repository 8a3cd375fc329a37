/** A host in one spelling, so that two can be compared. */
export interface Host {
  name: string;
  /** Empty when it is absent, 80 or 443. */
  port: string;
}

/** Reads a host or a URL, ignoring case, scheme, path, a trailing dot and default ports. */
export function parseHost(hostOrUrl: string): Host | undefined {
  const withoutScheme = hostOrUrl.trim().replace(/^[a-z][a-z0-9+.-]*:\/\//i, '');
  // Safari 17 lacks `URL.parse`, and Node 20's `URL.canParse` misreads letters such as ü.
  try {
    const { hostname, port } = new URL(`http://${withoutScheme}`);
    return { name: hostname.replace(/\.$/, ''), port: port === '443' ? '' : port };
  } catch {
    return undefined;
  }
}

export function tagNamesHost(serverTag: string, host: string): boolean {
  const [named, actual] = [parseHost(serverTag), parseHost(host)];
  if (!named || !actual) return false;
  return named.name === actual.name && (named.port === '' || named.port === actual.port);
}
