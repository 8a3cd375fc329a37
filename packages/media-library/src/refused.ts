export type RequestRefusalCode =
  | 'taken_down'
  | 'quota_exceeded'
  | 'unknown_cursor'
  | 'too_many_reports';

/** The request is sound, and what the store holds stands against it. The message is for the caller. */
export class RequestRefused extends Error {
  override readonly name = 'RequestRefused';
  readonly code: RequestRefusalCode;

  constructor(code: RequestRefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}
