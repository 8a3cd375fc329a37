import * as z from 'zod/mini';
import { descriptorSchema, readJson } from './answers.ts';
import { jsonBody, type Call, type Connection, type Token } from './connection.ts';
import type { Watch } from './progress.ts';

export const roleSchema = z.enum(['admin', 'member', 'reader']);
const text = z.optional(z.string());

const memberSchema = z.object({
  pubkey: z.string(),
  role: roleSchema,
  name: text,
  source: z.enum(['settings', 'store']),
});
const usageSchema = z.object({
  pubkey: z.string(),
  name: text,
  files: z.number(),
  bytes: z.number(),
});
const reportedSchema = z.object({
  sha256: z.string(),
  /** Absent once the file is no longer served. */
  blob: z.optional(descriptorSchema),
  reports: z.array(
    z.object({ reporter: z.string(), type: text, content: z.string(), at: z.number() }),
  ),
});
const takedownSchema = z.object({ sha256: z.string(), reason: text, at: z.number() });

/** A reader may read and report, a member also uploads, and an admin also moderates. */
export type Role = z.infer<typeof roleSchema>;
/** One whose `source` is `settings` cannot be changed from here. */
export type Member = z.infer<typeof memberSchema>;
/** What one key has stored. */
export type Usage = z.infer<typeof usageSchema>;
/** A file, with the reports about it. */
export type Reported = z.infer<typeof reportedSchema>;
/** A file that an admin has hidden, `at` Unix seconds. */
export type Takedown = z.infer<typeof takedownSchema>;

/** What a community's admin can do. Keys are in hex. */
export class Admin {
  readonly #connection: Connection;
  readonly #token: Token;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#token = connection.token({ verb: 'admin' });
  }

  members(watch: Watch = {}): Promise<Member[]> {
    return this.#list('members', memberSchema, watch);
  }

  /** Also changes a member's role or name. */
  addMember(
    pubkey: string,
    member: { role: Role; name?: string | undefined },
    watch: Watch = {},
  ): Promise<void> {
    return this.#change('members', pubkey, { method: 'PUT', ...jsonBody(member) }, watch);
  }

  removeMember(pubkey: string, watch: Watch = {}): Promise<void> {
    return this.#change('members', pubkey, { method: 'DELETE' }, watch);
  }

  /** Each person's files and bytes, largest first. */
  usage(watch: Watch = {}): Promise<Usage[]> {
    return this.#list('usage', usageSchema, watch);
  }

  reports(watch: Watch = {}): Promise<Reported[]> {
    return this.#list('reports', reportedSchema, watch);
  }

  dismissReports(sha256: string, watch: Watch = {}): Promise<void> {
    return this.#change('reports', sha256, { method: 'DELETE' }, watch);
  }

  takedowns(watch: Watch = {}): Promise<Takedown[]> {
    return this.#list('takedowns', takedownSchema, watch);
  }

  takeDown(
    sha256: string,
    { reason }: { reason?: string | undefined } = {},
    watch: Watch = {},
  ): Promise<void> {
    return this.#change('takedowns', sha256, { method: 'PUT', ...jsonBody({ reason }) }, watch);
  }

  undoTakedown(sha256: string, watch: Watch = {}): Promise<void> {
    return this.#change('takedowns', sha256, { method: 'DELETE' }, watch);
  }

  async #list<Row>(topic: string, row: z.ZodMiniType<Row>, watch: Watch): Promise<Row[]> {
    const call: Call = { method: 'GET', path: `admin/${topic}`, token: this.#token };
    return readJson(await this.#connection.request(call, watch), z.array(row));
  }

  async #change(topic: string, id: string, call: Omit<Call, 'path'>, watch: Watch): Promise<void> {
    const path = `admin/${topic}/${encodeURIComponent(id)}`;
    await this.#connection.tell({ ...call, path, token: this.#token }, watch);
  }
}
