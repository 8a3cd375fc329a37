import type { Container, Part } from '../containers/part.ts';
import type { Random } from '../random.ts';
import { mutateBytes, oddNumber } from './bytes.ts';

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
      part.type = donor.type;
      return;
    case 7:
      part.statedLength = oddNumber(random, part.data.length);
      return;
    default:
      part.data = container.mutateInside?.(random, part) ?? mutateBytes(random, part.data);
  }
}

/** Drops, repeats, moves, renames, grafts and edits parts. Lengths and checksums stay mostly right. */
export function treeMutator(container: Container, seeds: Buffer[]): (random: Random) => Buffer {
  const trees = seeds.map(container.read);
  const donors = placesIn([...trees.flat(), ...container.spareParts]).map(([part]) => part);
  return (random) => {
    const parts = random.pick(trees).map(copyOf);
    for (let left = random.changeCount(); left > 0; left--)
      mutateOnce(random, parts, donors, container);
    const file = container.write(parts);
    return random.oneIn(12) ? mutateBytes(random, file) : file;
  };
}
