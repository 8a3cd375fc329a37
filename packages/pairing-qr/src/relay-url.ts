// `URL` alone would repair too much: it drops tabs and line ends, and finds a host in `ws:///x`.
// A fragment is left out because WebSocket constructors throw on one.
const RELAY_URL = /^wss?:\/\/(?![/\\])[^\s\p{C}#]+$/iu;

/** Whether this is a `ws://` or `wss://` URL with a host, and so may be listed in a pairing URI. */
export function isRelayUrl(text: string): boolean {
  // Not `URL.canParse`: once Node 20 has optimised the call, it misreads letters such as ü.
  return RELAY_URL.test(text) && URL.parse(text) !== null;
}
