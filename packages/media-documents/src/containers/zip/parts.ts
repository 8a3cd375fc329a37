import type { ByteSource } from '@buzz/media-validation';
import type { Job } from '../../job.ts';
import { damaged } from '../../limits.ts';
import { editXml } from '../xml/editor.ts';
import type { Element } from '../xml/element.ts';
import { contentOf, isFolder, type Member, type Zip } from './reader.ts';

const STEPS_TO_OPEN = 60;

const decoder = new TextDecoder();

/** Writers differ on case and on escaping, and readers forgive both. */
export function pathKey(path: string): string {
  const unescaped = path.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    decoder.decode(Uint8Array.from(run.slice(1).split('%'), (pair) => Number.parseInt(pair, 16))),
  );
  return unescaped.replace(/^\//, '').toLowerCase();
}

/** The part that a reference in another part leads to. */
export function resolvePath(from: string, reference: string): string {
  const path = reference.replaceAll('\\', '/').replace(/#.*/s, '');
  const names = path.startsWith('/') ? [] : from.split('/').slice(0, -1);
  for (const name of path.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return names.join('/');
}

/** The members of a document, by the keys of their names. */
export class Parts {
  readonly #zip: Zip;
  readonly #job: Job;
  readonly #members = new Map<string, Member>();

  constructor(zip: Zip, job: Job) {
    this.#zip = zip;
    this.#job = job;
    for (const member of zip.members.filter((each) => !isFolder(each))) {
      const key = pathKey(member.name);
      if (this.#members.get(key)?.name === member.name)
        throw damaged('The document has two parts with one name');
      this.#members.set(key, member);
    }
  }

  get keys(): string[] {
    return [...this.#members.keys()];
  }

  has(key: string): boolean {
    return this.#members.has(key);
  }

  async open(key: string): Promise<ByteSource | undefined> {
    const member = this.#members.get(key);
    if (!member) return undefined;
    // Any number of references can lead to one part.
    this.#job.budget.spend(member.size);
    this.#job.budget.step(STEPS_TO_OPEN);
    return this.#job.within(member.name, () => contentOf(this.#zip, member, this.#job.budget));
  }

  /** Whether there is such an XML part, with an element that passes the test. */
  async some(key: string, test: (element: Element) => boolean): Promise<boolean> {
    let isFound = false;
    await this.read(key, (element) => void (isFound ||= test(element)));
    return isFound;
  }

  /** Shows each element of an XML part, if there is such a part. */
  async read(key: string, element: (element: Element) => void): Promise<void> {
    const content = await this.open(key);
    if (content?.size) await this.#job.within(key, (job) => editXml(content, job, { element }));
  }
}
