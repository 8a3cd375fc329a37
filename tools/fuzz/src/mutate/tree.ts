import type { Container, Part } from '../containers/part.ts';
import type { Random } from '../random.ts';
import { mutateAnywhere, oddNumber } from './bytes.ts';
import { readingOnce, type Mutator } from './mutator.ts';

const copyOf = ({ type, data, children, statedLength }: Part): Part => ({
  type,
  data,
  children: children.map(copyOf),
  statedLength,
});

/** Every part, with the list that holds it. */
function placesIn(siblings: Part[], places: [Part, Part[]][] = []): [Part, Part[]][] {
  for (const part of siblings) {
    places.push([part, siblings]);
    placesIn(part.children, places);
  }
  return places;
}

function mutateOnce(random: Random, parts: Part[], donors: Part[], container: Container): void {
  if (parts.length === 0) return;
  const places = placesIn(parts);
  const [part, siblings] = random.pick(places);
  const at = siblings.indexOf(part);
  const donor = random.pick(donors);
  switch (random.below(14)) {
    case 0:
      return void siblings.splice(at, 1);
    case 1:
      return void siblings.splice(at, 0, copyOf(part));
    case 2: {
      siblings.splice(at, 1);
      const home = random.oneIn(4) ? random.pick(places)[1] : siblings;
      return void home.splice(random.below(home.length + 1), 0, copyOf(part));
    }
    case 3:
    case 4:
      return void siblings.splice(at + random.below(2), 0, copyOf(donor));
    case 5: {
      const twins = donors.filter(({ type }) => type === part.type);
      return void siblings.splice(at, 1, copyOf(random.pick([donor, ...twins])));
    }
    case 6:
      part.type = random.oneIn(2)
        ? donor.type
        : random.hint().padEnd(part.type.length).slice(0, part.type.length);
      return;
    case 7:
      part.statedLength = oddNumber(random, part.data.length);
      return;
    default:
      part.data = container.mutateInside?.(random, part) ?? mutateAnywhere(random, part.data);
  }
}

/** Drops, repeats, moves, renames, grafts and edits parts. Lengths and checksums stay mostly right. */
export function treeMutator(container: Container, seeds: readonly Buffer[]): Mutator<Buffer> {
  const treeOf = readingOnce(container.read);
  const spares = [...seeds.flatMap((seed) => treeOf(seed) ?? []), ...container.spareParts];
  const donors = placesIn(spares).map(([part]) => part);
  return (random, file) => {
    const parts = treeOf(file)?.map(copyOf);
    if (!parts?.length) return mutateAnywhere(random, file);
    for (let left = random.changeCount(); left > 0; left--)
      mutateOnce(random, parts, donors, container);
    return container.write(parts);
  };
}
