export type MirrorRefusalCode = 'bad_url' | 'address_not_public' | 'origin_failed' | 'too_large';

/** The fault lies with the URL or the server that it names. The message is safe to show to the caller. */
export class MirrorRefused extends Error {
  override readonly name = 'MirrorRefused';
  readonly code: MirrorRefusalCode;

  constructor(code: MirrorRefusalCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
