import { readZip, writeZip } from '../containers/zip.ts';
import { mutateAnywhere } from './bytes.ts';
import { mutateMarkup } from './markup.ts';
import { readingOnce, type Mutator } from './mutator.ts';
import { mutateText } from './text.ts';

const membersOf = readingOnce(readZip);

/** Drops, renames, copies or changes one member of a ZIP. */
export const mutateMember: Mutator<Buffer> = (random, zip) => {
  const members = membersOf(zip) ?? [];
  const at = random.below(members.length);
  if (!members[at]) return mutateAnywhere(random, zip);
  const [name, content] = members[at];
  switch (random.below(10)) {
    case 0:
    case 1:
      return writeZip(members.toSpliced(at, 1));
    case 2:
      return writeZip(members.with(at, [mutateText(random, name), content]));
    case 3:
      return writeZip([...members, [random.hint(), content]]);
    default: {
      const mutate = content[0] === '<'.charCodeAt(0) ? mutateMarkup : mutateAnywhere;
      return writeZip(members.with(at, [name, mutate(random, content)]));
    }
  }
};

const BLOCK_BYTES = 512;
const [SIZE_AT, CHECKSUM_AT, TYPE_AT, MAGIC_AT] = [124, 148, 156, 257];

/** Changes or drops one block of a tar, and mends its checksum if it is a header. */
export const mutateTar: Mutator<Buffer> = (random, original) => {
  const block = BLOCK_BYTES * random.below(original.length / BLOCK_BYTES);
  const at = block + random.pick([0, 0, SIZE_AT, TYPE_AT, MAGIC_AT, random.below(BLOCK_BYTES)]);
  const tar = Buffer.concat(
    random.oneIn(8)
      ? [original.subarray(0, block), original.subarray(block + BLOCK_BYTES)]
      : [original],
  );
  const field = tar.subarray(at, at + 48);
  if (random.oneIn(2)) mutateAnywhere(random, field).copy(field);
  else
    field.write(
      mutateText(random, field.toString('latin1', 0, random.pick([1, 12, 48]))),
      'latin1',
    );

  const header = tar.subarray(block, block + BLOCK_BYTES);
  if (!/^[0-7]{6}\0./s.test(header.toString('latin1', CHECKSUM_AT, TYPE_AT))) return tar;
  const sum = header.fill(' ', CHECKSUM_AT, TYPE_AT).reduce((total, byte) => total + byte, 0);
  header.write(`${sum.toString(8).padStart(6, '0')}\0`, CHECKSUM_AT);
  return tar;
};
