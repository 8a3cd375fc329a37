export { PairingError, type PairingErrorCode } from './errors.ts';
export type { ConnectionStatus, PairingOptions } from './options.ts';
export {
  receiveSecret,
  requestSecret,
  type ReceiveOptions,
  type RequestOptions,
} from './receive.ts';
export type { PairingResult, SendResult } from './result.ts';
export { replyWithSecret, sendSecret, type ReplyOptions, type SendOptions } from './send.ts';
export type { WebSocketConstructor } from './wire.ts';
