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
