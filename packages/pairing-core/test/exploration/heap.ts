/** Everything that can be reached from a session. */
export interface Heap {
  /** Equal for two sessions only if all their fields are, at every depth. */
  readonly fingerprint: string;
  readonly arrays: readonly Uint8Array[];
  readonly strings: readonly string[];
}

const numbers = new Map<unknown, number>();

function numberOf(value: unknown): number {
  if (!numbers.has(value)) numbers.set(value, numbers.size);
  return numbers.get(value)!;
}

export function heapOf(root: object): Heap {
  const arrays: Uint8Array[] = [];
  const strings: string[] = [];
  const tokens: number[] = [];

  function visit(value: unknown): void {
    if (typeof value === 'string') strings.push(value);
    if (typeof value !== 'object' || value === null) {
      tokens.push(numberOf(value));
    } else if (value instanceof Uint8Array) {
      arrays.push(value);
      tokens.push(numberOf(Uint8Array), numberOf(String.fromCharCode.apply(null, value as never)));
    } else {
      const isCollection = Symbol.iterator in value;
      const children = isCollection ? [...(value as Iterable<unknown>)] : Object.values(value);
      tokens.push(numberOf(value.constructor), children.length);
      if (!isCollection) for (const name of Object.keys(value)) tokens.push(numberOf(name));
      for (const child of children) visit(child);
    }
  }

  visit(root);
  return { fingerprint: tokens.join(), arrays, strings };
}

/** Unlike `structuredClone`, it keeps classes and functions. */
export function copyOf<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Uint8Array) return value.slice() as T;
  if (value instanceof Set) return new Set([...value].map(copyOf)) as T;
  if (value instanceof Map) return new Map([...value].map(copyOf)) as T;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  const copy = Object.create(Object.getPrototypeOf(value));
  for (const [name, field] of Object.entries(value)) copy[name] = copyOf(field);
  return copy;
}
