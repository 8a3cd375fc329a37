import * as z from 'zod';

export type Variables = Readonly<Record<string, string | undefined>>;

/** Not by one pattern, which would take seconds over a long word with many colons. */
function withoutPassword(word: string): string {
  const end = word.lastIndexOf('@');
  const colon = word.search(/[^/=]:/);
  if (colon === -1 || colon >= end - 1) return word;
  const start = Math.max(word.lastIndexOf('/', colon), word.lastIndexOf('=', colon)) + 1;
  return `${word.slice(0, start)}...${word.slice(end)}`;
}

/** People paste a private key where a public one belongs, and put passwords in URLs. */
function withoutSecrets(text: string): string {
  return text.replace(/(nsec1|ncryptsec1)\w+/gi, '$1...').replace(/[^\s"]+/g, withoutPassword);
}

export class SettingError extends Error {
  override readonly name = 'SettingError';

  /** Leave out the value of a secret. */
  constructor(setting: string, value: string | undefined, fix: string) {
    super(
      withoutSecrets(`${setting}${value === undefined ? '' : `=${JSON.stringify(value)}`}: ${fix}`),
    );
  }
}

export const wholeNumber = (min: number): z.ZodType<number, string> => {
  const error = `use a whole number of at least ${min}, in digits only.`;
  return z
    .string()
    .regex(/^\d+$/, { error })
    .transform(Number)
    .pipe(z.int({ error }).min(min, { error }));
};

export const flag = z.stringbool({ error: 'use true or false.' });

export class Environment {
  readonly #variables: Variables;

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  /** An empty variable counts as unset, which is how compose files and `.env` leave one out. */
  text(name: string): string | undefined {
    return this.#variables[name]?.trim() || undefined;
  }

  /** The schema's message is the fix that the operator reads. */
  read<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const parsed = schema.safeParse(text);
    if (!parsed.success) throw this.error(name, parsed.error.issues[0]?.message ?? '');
    return parsed.data;
  }

  error(name: string, fix: string): SettingError {
    return new SettingError(name, name.endsWith('_KEY') ? undefined : this.text(name), fix);
  }

  /** For settings that would otherwise be ignored without a word. */
  forbid(names: readonly string[], fix: string): void {
    const stray = names.find((name) => this.text(name) !== undefined);
    if (stray) throw this.error(stray, fix);
  }
}
