/** Why a request was refused although no file was at fault. */
export type RequestRefusalCode =
  | 'taken_down'
  | 'quota_exceeded'
  | 'quota_busy'
  | 'too_many_unfinished'
  | 'bad_name'
  | 'bad_until'
  | 'too_many_links'
  | 'unknown_cursor'
  | 'too_many_reports';

/** The file is not at fault: the request is, or what the store holds stands against it. */
export class RequestRefused extends Error {
  override readonly name = 'RequestRefused';
  readonly code: RequestRefusalCode;

  constructor(code: RequestRefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Why a URL was not fetched. */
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
