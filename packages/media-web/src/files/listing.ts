import type { BlossomClient, Descriptor } from '@buzz/blossom-client';
import { batch, signal } from '@preact/signals';
import pLimit from 'p-limit';

/** The first page is small, so that it shows soon. The rest come as they are scrolled to or searched. */
const FIRST_PAGE = 100;
const LATER_PAGE = 500;

export type Change = { added: Descriptor } | { changed: Descriptor } | { deleted: string };

function withChange(items: Descriptor[], change: Change): Descriptor[] {
  if ('deleted' in change) return items.filter(({ sha256 }) => sha256 !== change.deleted);
  const file = 'added' in change ? change.added : change.changed;
  const index = items.findIndex(({ sha256 }) => sha256 === file.sha256);
  if (index >= 0) return items.with(index, file);
  return 'added' in change ? [file, ...items] : items;
}

function joined(newer: Descriptor[], older: Descriptor[]): Descriptor[] {
  const known = new Set(newer.map(({ sha256 }) => sha256));
  return [...newer, ...older.filter(({ sha256 }) => !known.has(sha256))];
}

/** One key's files, newest first, as far back as they have been needed. */
export class Listing {
  readonly items = signal<Descriptor[]>([]);
  readonly state = signal<'loading' | 'partial' | 'complete' | 'failed'>('loading');
  error: unknown;
  readonly #client: BlossomClient;
  readonly #channelName: string;
  readonly #inTurn = pLimit(1);
  #tabs: BroadcastChannel | undefined;
  #hasFirstPage = false;
  /** What happened here while a page was on its way, and so may be missing from it. */
  #meanwhile: Change[] | undefined;

  constructor(client: BlossomClient, pubkey: string) {
    this.#client = client;
    this.#channelName = `files ${new URL('.', location.href).pathname} ${pubkey}`;
  }

  /** Gives the function that stops it. */
  followOtherTabs(): () => void {
    const tabs = (this.#tabs = new BroadcastChannel(this.#channelName));
    tabs.addEventListener('message', ({ data }: MessageEvent<Change>) => this.#apply(data));
    return () => {
      tabs.close();
      this.#tabs = undefined;
    };
  }

  find(sha256: string): Descriptor | undefined {
    return this.items.value.find((item) => item.sha256 === sha256);
  }

  /** Shows what this tab has done, here and in the other tabs. */
  record(change: Change): void {
    this.#apply(change);
    this.#tabs?.postMessage(change);
  }

  /** Reads the newest page again, and keeps the older ones if they join on to it. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#readNewest());
  }

  loadMore(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#hasFirstPage) return this.#readNewest();
      if (this.state.peek() === 'complete') return undefined;
      this.state.value = 'loading';
      const cursor = this.items.peek().at(-1)?.sha256;
      return this.#read(LATER_PAGE, cursor, (page) => joined(this.items.peek(), page));
    });
  }

  async loadAll(): Promise<void> {
    do await this.loadMore();
    while (this.state.peek() === 'partial');
  }

  #readNewest(): Promise<void> {
    return this.#read(FIRST_PAGE, undefined, (page) => {
      const items = this.#hasFirstPage && page.length === FIRST_PAGE ? this.items.peek() : [];
      const seam = items.findIndex(({ sha256 }) => sha256 === page.at(-1)?.sha256);
      this.#hasFirstPage = true;
      return seam < 0 ? page : joined(page, items.slice(seam));
    });
  }

  async #read(
    limit: number,
    cursor: string | undefined,
    merge: (page: Descriptor[]) => Descriptor[],
  ): Promise<void> {
    const meanwhile: Change[] = (this.#meanwhile = []);
    try {
      const page = await this.#client.list({ limit, cursor });
      const oldest = this.state.peek() === 'complete' && this.items.peek().at(-1)?.sha256;
      const items = merge(page);
      const isComplete = page.length < limit || items.at(-1)?.sha256 === oldest;
      batch(() => {
        this.items.value = meanwhile.reduce(withChange, items);
        this.state.value = isComplete ? 'complete' : 'partial';
      });
    } catch (error) {
      this.error = error;
      this.state.value = 'failed';
    }
    this.#meanwhile = undefined;
  }

  #apply(change: Change): void {
    this.#meanwhile?.push(change);
    this.items.value = withChange(this.items.peek(), change);
  }
}
