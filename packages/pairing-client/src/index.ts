export { PairingError, type PairingErrorCode } from './errors.ts';
export type { ConnectionStatus, PairingOptions } from './options.ts';
export { receiveSecret, type ReceiveOptions } from './receive.ts';
export { sendSecret, type SendOptions, type SendResult } from './send.ts';
export type { WebSocketConstructor } from './socket.ts';
