import type { ByteSource, FileType, Refusal } from '@buzz/media-validation';
import { refusal, Removals, Unreadable, type NoteRemoval } from '@buzz/media-validation/format';
import { LIMITS, pastLimit, type Budget } from './limits.ts';

/** What a document's format knows how to do. */
export interface Handler {
  /** Gives `source` itself for a file that goes as it is. */
  clean: (source: ByteSource, job: Job, type: FileType) => Promise<ByteSource>;
  /** Hands each file inside to `job.search`. */
  search: (source: ByteSource, job: Job) => Promise<void>;
}

/** How to treat a file inside another, whatever its format. */
export interface Inside {
  clean: (source: ByteSource, job: Job) => Promise<ByteSource>;
  search: (source: ByteSource, job: Job) => Promise<void>;
}

/** A refusal that already names its part. */
export class Located extends Unreadable {
  readonly part: string;

  constructor({ code, message }: Refusal, part: string) {
    const place = refusal(code, `The problem is in "${part}"`);
    super({ code, message: `${place.message} ${message}` });
    this.part = part;
  }
}

const MAX_PATH_LENGTH = 100;
/** A character outside ASCII takes six in a message, and clients cut a long one before its reason. */
const MAX_ESCAPED_PATH_LENGTH = 50;

/** The work on one file, or on one part of it. It gathers what the owner is told. */
export class Job {
  readonly budget: Budget;
  readonly removals: Removals;
  readonly note: NoteRemoval;
  readonly remark: (sentence: string) => void;
  readonly #inside: Inside;
  /** The names of the parts that lead here, outermost first. */
  readonly #path: readonly string[];

  constructor(
    inside: Inside,
    budget: Budget,
    removals = new Removals(),
    path: readonly string[] = [],
  ) {
    this.#inside = inside;
    this.#path = path;
    this.budget = budget;
    this.removals = removals;
    this.note = removals.note;
    this.remark = removals.remark;
  }

  /** Cleans a file that this one holds. It gives `source` itself if nothing changes. */
  clean(source: ByteSource): Promise<ByteSource> {
    return this.#inside.clean(source, this);
  }

  /** Refuses a file that this one holds, if a location is found in it. */
  search(source: ByteSource): Promise<void> {
    return this.#inside.search(source, this);
  }

  /** Works on a part, and puts its name in any refusal. */
  async within<Result>(name: string, work: (job: Job) => Promise<Result>): Promise<Result> {
    const path = [...this.#path, name];
    if (path.length > LIMITS.depth) throw pastLimit('file', `${LIMITS.depth} files within files`);
    try {
      return await work(new Job(this.#inside, this.budget, this.removals, path));
    } catch (error) {
      if (!(error instanceof Unreadable) || error instanceof Located) throw error;
      throw locate(error, path);
    }
  }

  /** For making a part a second time, when its owner has been told all there is. */
  again(name: string): Job {
    return new Job(this.#inside, this.budget, new Removals(), [...this.#path, name]);
  }
}

function locate(error: Unreadable, path: readonly string[]): Unreadable {
  const whole = path.filter(Boolean).join(' > ');
  if (!whole) return error;
  const maxLength = /^[ -~]*$/.test(whole) ? MAX_PATH_LENGTH : MAX_ESCAPED_PATH_LENGTH;
  const part = whole.length > maxLength ? `...${whole.slice(-maxLength)}` : whole;
  return new Located(error.refusal, part);
}
