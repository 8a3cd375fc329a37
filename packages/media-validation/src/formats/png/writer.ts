import crc32 from 'crc-32';
import { asU32be, join } from '../../join.ts';

export function pngChunk(type: string, payload: Uint8Array): Uint8Array {
  const body = join([type, payload]);
  return join([asU32be(payload.length), body, asU32be(crc32.buf(body))]);
}
