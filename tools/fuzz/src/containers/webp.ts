import { concat, u32le } from '../bytes.ts';
import { mutateEmbedded } from '../mutate/metadata.ts';
import { part, type Container, type Part } from './part.ts';

const FIELD_BYTES: Record<string, number> = { RIFF: 4, ANMF: 16 };

function read(file: Buffer): Part[] {
  const parts: Part[] = [];
  for (let at = 0; at < file.length;) {
    const [type, length] = [file.toString('latin1', at, at + 4), file.readUInt32LE(at + 4)];
    const payload = file.subarray(at + 8, at + 8 + length);
    const fields = FIELD_BYTES[type] ?? length;
    const children = read(payload.subarray(fields));
    parts.push({ ...part(type, payload.subarray(0, fields)), children });
    at += 8 + length + (length % 2);
  }
  return parts;
}

function chunk({ type, data, children, statedLength }: Part): Buffer {
  const payload = children.length > 0 ? concat([data, ...children.map(chunk)]) : data;
  const { length } = payload;
  return concat([type, u32le(statedLength ?? length), payload, length % 2 ? [0] : []]);
}

export const webp: Container = {
  read,
  write: (parts) => concat(parts.map(chunk)),
  mutateInside: (random, { data }) => mutateEmbedded(random, data),
  spareParts: [part('ALPH', Buffer.alloc(70)), part('JUNK', 'odd')],
};
