const PUBLIC_KEY = '[0-9a-f]{64}';
const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const NUMBER = '0|[1-9][0-9]{0,14}';

/** What may stand in each place of a key, and what to call it in an error. */
const FIELDS = {
  sha256: ['hash', '[0-9a-f]{64}'],
  ext: ['extension', '[0-9A-Za-z]{1,8}'],
  community: ['community', UUID],
  id: ['ULID', '[0-9A-HJKMNP-TV-Z]{26}'],
  owner: ['public key', PUBLIC_KEY],
  reporter: ['public key', PUBLIC_KEY],
  agent: ['public key', PUBLIC_KEY],
  size: ['size', NUMBER],
  until: ['time', NUMBER],
  countdown: ['countdown', '[0-9]{4}/[0-9]{9}'],
  mode: ['takedown mode', `hidden|erased|${UUID}`],
  digest: ['digest', '[0-9a-f]{64}'],
  label: ['label', '[0-9a-f]{32}'],
  suffix: ['suffix', '(?:\\.[a-z]{1,8})?'],
  note: ['sweep note', 'begun|inventory'],
} as const;

type Field = keyof typeof FIELDS;

type FieldsOf<Template> = Template extends `${string}{${infer Name extends Field}}${infer Rest}`
  ? Name | FieldsOf<Rest>
  : never;

/** One kind of key. Only the spelling that it builds is parsed. */
export interface KeyLayout<Parts> {
  /** Throws on a part that is not canonical, so no input can name another key. */
  key: (parts: Parts) => string;
  /** The key up to its first missing part, for a listing. */
  prefix: (parts?: Partial<Parts>) => string;
  parse: (key: string) => Parts | undefined;
}

export function testFor(field: Field): (text: string) => boolean {
  const whole = new RegExp(`^(?:${FIELDS[field][1]})$`);
  // A request builds a dozen keys from the same parts.
  let passed: string | undefined;
  return (text) => {
    if (passed !== undefined && text === passed) return true;
    if (!whole.test(text)) return false;
    passed = text;
    return true;
  };
}

export function layout<const Template extends string>(
  template: Template,
): KeyLayout<Record<FieldsOf<Template>, string>> {
  type Parts = Record<FieldsOf<Template>, string>;
  const [start = '', ...rest] = template.split('{');
  const places = rest.map((piece) => {
    const [field, after] = piece.split('}') as [FieldsOf<Template>, string];
    return { field, after, isCanonical: testFor(field) };
  });
  const groups = places.map(
    ({ field, after }) => `(${FIELDS[field][1]})${after.replaceAll('.', '\\.')}`,
  );
  const pattern = new RegExp(`^${start}${groups.join('')}$`);

  function build(parts: Partial<Parts>, isWhole: boolean): string {
    let key = start;
    for (const { field, after, isCanonical } of places) {
      const text = parts[field];
      if (text === undefined && !isWhole) break;
      if (text === undefined || !isCanonical(text)) {
        throw new RangeError(`${JSON.stringify(text)} is not a canonical ${FIELDS[field][0]}.`);
      }
      key += text + after;
    }
    return key;
  }

  /** Not by named groups, whose object is slow to make and to read. */
  function parse(key: string): Parts | undefined {
    const match = pattern.exec(key);
    if (!match) return undefined;
    const parts: Partial<Parts> = {};
    let group = 0;
    for (const { field } of places) parts[field] = match[(group += 1)];
    return parts as Parts;
  }

  return {
    key: (parts) => build(parts, true),
    prefix: (parts = {}) => build(parts, false),
    // Most keys that are tried are of another kind, which their second character shows.
    parse: (key) => (start === '' || key[1] === start[1] ? parse(key) : undefined),
  };
}
