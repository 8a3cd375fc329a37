import decodeQR from 'qr/decode.js';

/** Pixels in RGBA, such as a canvas's `ImageData`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** The text of the QR code in a picture, or undefined if none can be read. */
export function readQrCode({ width, height, data }: Pixels): string | undefined {
  try {
    // By default it gives up after 16 ms, so that a slow device would read less.
    return decodeQR({ width, height, data }, { timeLimit: 60_000 });
  } catch {
    return undefined;
  }
}
