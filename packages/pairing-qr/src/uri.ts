import { PairingUriError } from './errors.ts';

/** What a pairing QR code says. */
export interface PairingUri {
  /** The source's ephemeral public key, as 64 lowercase hex digits. */
  readonly sourcePubkey: string;
  /** The session secret, as 64 lowercase hex digits. */
  readonly secret: string;
  readonly relays: readonly string[];
  /** The source takes an offer with a commitment. */
  readonly commit?: boolean;
  /** The source asks for a secret, and has none to give. */
  readonly mode?: 'recover';
}

const MAX_LENGTH = 2048;
const VERSION = '1';
// A web link has the URI as its fragment.
const URI_PARTS = /^(?:https?:\/\/[^#]*#)?nostrpair:\/\/([^?#]*)\??([^#]*)/i;
const HEX_32_BYTES = /^[0-9a-f]{64}$/;

// `URL` alone would repair too much: it drops tabs and line ends, and finds a host in `ws:///x`.
// A fragment is left out because WebSocket constructors throw on one.
const RELAY_URL = /^wss?:\/\/(?![/\\])[^\s\p{C}#]+$/iu;

/** Whether this is a `ws://` or `wss://` URL with a host, and so may be listed in a pairing URI. */
export function isRelayUrl(text: string): boolean {
  // iOS 17 has no `URL.parse`, and Node 20's `URL.canParse` can misread letters such as ü.
  try {
    return RELAY_URL.test(text) && new URL(text).host !== '';
  } catch {
    return false;
  }
}

/** Reads a scanned or pasted URI, or a web link to one. Throws `PairingUriError`. */
export function parsePairingUri(text: string): PairingUri {
  const uri = text.trim();
  checkLength(uri);
  const parts = URI_PARTS.exec(uri);
  if (!parts) {
    throw new PairingUriError('not_a_pairing_uri', 'A pairing URI starts with nostrpair://.');
  }
  const [, sourcePubkey = '', query = ''] = parts;
  // The query is percent-encoded, not a form, so a plus sign is not a space.
  const parameters = new URLSearchParams(query.replaceAll('+', '%2B'));

  // First, because a later version is free to change every other field.
  if (parameters.getAll('v').some((version) => version !== VERSION)) {
    throw new PairingUriError(
      'unsupported_version',
      'This QR code requires a newer version of this app. Please update.',
    );
  }
  const [secret = '', ...otherSecrets] = parameters.getAll('secret');
  if (otherSecrets.length > 0) {
    throw new PairingUriError('bad_secret', 'The pairing URI has more than one secret.');
  }
  const fields = { sourcePubkey, secret, relays: parameters.getAll('relay') };
  checkFields(fields);
  return {
    ...fields,
    relays: [...new Set(fields.relays)],
    ...(parameters.getAll('commit').includes('1') && { commit: true }),
    ...(parameters.getAll('mode').includes('recover') && { mode: 'recover' }),
  };
}

/** Writes a URI that `parsePairingUri` accepts, or throws `PairingUriError`. */
export function formatPairingUri(fields: PairingUri): string {
  checkFields(fields);
  const relays = fields.relays.map((relay) => `&relay=${encodeURIComponent(relay)}`).join('');
  const extensions = (fields.commit ? '&commit=1' : '') + (fields.mode ? '&mode=recover' : '');
  const uri = `nostrpair://${fields.sourcePubkey}?secret=${fields.secret}${relays}&v=${VERSION}${extensions}`;
  checkLength(uri);
  return uri;
}

function checkLength(uri: string): void {
  if (uri.length > MAX_LENGTH) {
    throw new PairingUriError(
      'too_long',
      `The pairing URI has ${uri.length} characters, and the limit is ${MAX_LENGTH}.`,
    );
  }
}

function checkFields({ sourcePubkey, secret, relays }: PairingUri): void {
  if (!HEX_32_BYTES.test(sourcePubkey)) {
    throw new PairingUriError(
      'bad_pubkey',
      'The public key in the pairing URI is not 64 lowercase hex digits.',
    );
  }
  if (!HEX_32_BYTES.test(secret)) {
    throw new PairingUriError(
      'bad_secret',
      'The secret in the pairing URI is missing, or is not 64 lowercase hex digits.',
    );
  }
  if (/^0+$/.test(secret)) {
    throw new PairingUriError('bad_secret', 'The secret in the pairing URI is all zeros.');
  }
  if (relays.length === 0) {
    throw new PairingUriError('no_relay', 'The pairing URI names no relay.');
  }
  const badRelay = relays.findIndex((relay) => !isRelayUrl(relay));
  if (badRelay !== -1) {
    throw new PairingUriError(
      'bad_relay',
      `Relay ${badRelay + 1} of the pairing URI is not a ws:// or wss:// URL with a host.`,
    );
  }
}
