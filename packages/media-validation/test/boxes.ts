import { bytes, u32 } from './files.ts';

const FIELD_BYTES = {
  moov: 0,
  trak: 0,
  edts: 0,
  mdia: 0,
  minf: 0,
  dinf: 0,
  stbl: 0,
  dref: 8,
  stsd: 8,
  avc1: 78,
  mp4a: 28,
};

export const box = (type, ...payload) => bytes(u32(8 + bytes(...payload).length), type, ...payload);

function mapBoxes(data, change) {
  const parts = [];
  for (let at = 0; at < data.length; at += data.readUInt32BE(at)) {
    const type = data.toString('latin1', at + 4, at + 8);
    const payload = data.subarray(at + 8, at + data.readUInt32BE(at));
    const fields = FIELD_BYTES[type];
    const rebuilt =
      fields === undefined
        ? Buffer.from(payload)
        : bytes(payload.subarray(0, fields), mapBoxes(payload.subarray(fields), change));
    parts.push(change(type, rebuilt) ?? box(type, rebuilt));
  }
  return bytes(...parts);
}

/** Changes boxes, and keeps sizes and chunk offsets right so that only the edit is at fault. */
export function editBoxes(file, change, reset = () => {}) {
  const edit = (shift) => {
    reset();
    return mapBoxes(file, (type, payload) => {
      for (let at = 8; type === 'stco' && at < payload.length; at += 4) {
        payload.writeUInt32BE(payload.readUInt32BE(at) + shift, at);
      }
      return change(type, payload);
    });
  };
  return edit(edit(0).lastIndexOf('mdat') - file.lastIndexOf('mdat'));
}

/** Replaces the first box of a type. */
export function replaceBox(file, target, replacement) {
  let isDone = false;
  const change = (type, payload) => {
    if (type !== target || isDone) return undefined;
    isDone = true;
    return replacement(payload);
  };
  return editBoxes(file, change, () => (isDone = false));
}
