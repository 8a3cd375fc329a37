import { PairingUriError } from './errors.ts';
import { isRelayUrl } from './relay-url.ts';

export interface PairingUri {
  /** The source's ephemeral public key, as 64 lowercase hex digits. */
  readonly sourcePubkey: string;
  /** The session secret, as 64 lowercase hex digits. */
  readonly secret: string;
  readonly relays: readonly string[];
}

const MAX_LENGTH = 2048;
const VERSION = '1';
const URI_PARTS = /^nostrpair:\/\/([^?#]*)\??([^#]*)/i;
const HEX_32_BYTES = /^[0-9a-f]{64}$/;

/** Reads a scanned or pasted URI. Throws `PairingUriError`. */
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
  return { ...fields, relays: [...new Set(fields.relays)] };
}

/** Writes a URI that `parsePairingUri` accepts, or throws `PairingUriError`. */
export function formatPairingUri(fields: PairingUri): string {
  checkFields(fields);
  const relays = fields.relays.map((relay) => `&relay=${encodeURIComponent(relay)}`).join('');
  const uri = `nostrpair://${fields.sourcePubkey}?secret=${fields.secret}${relays}&v=${VERSION}`;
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
