import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, repositoryRoot, scratchFolder } from '@buzz/test-support';
import { afterAll, describe, expect, it, type TestContext } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { buzzPair, events, KEY, uriOf } from '../test/commands.ts';
import { startOurRelay } from '../test/relays.ts';

const ours = await startOurRelay();
const { offer } = ours;
afterAll(() => ours.stop());

const folder = scratchFolder(afterAll);
const keyFile = join(folder, 'my.key');
writeFileSync(keyFile, `${KEY.nsec}\n`);
const outFor = ({ task }: TestContext) => join(folder, `${task.id}.key`);

describe.concurrent('two commands', () => {
  it('move a key, and not before both users agree', async (context) => {
    const out = outFor(context);
    const source = buzzPair(context, ['source', '--relay', ours.url, '--nsec-file', keyFile]);
    const target = buzzPair(context, ['target', '--out', out]);
    const uri = await uriOf(source);
    target.child.stdin.write(`\uFEFF\r\n  ${uri} \r\n`);

    const prompt = /You are about to .*\s+(\d{6})\s+.*\[y\/N\]/;
    const [[, sourceCode], [, targetCode]] = await Promise.all([
      source.waitFor(prompt),
      target.waitFor(prompt),
    ]);
    expect(sourceCode).toBe(targetCode);
    source.child.stdin.write('y\n');
    await source.waitFor(/Sending/);
    expect(existsSync(out)).toBe(false);
    target.child.stdin.write('YES\r\n');

    expect(await Promise.all([source.exited, target.exited])).toEqual([0, 0]);
    expect(readFileSync(out, 'utf8')).toBe(`${KEY.nsec}\n`);
    expect(statSync(out).mode & 0o777).toBe(0o600);
    expect([source.stdout, target.stdout]).toEqual([`${uri}\n`, '']);
    expect(source.stderr).toMatch(/cannot reach a loopback address[^]*█[^]*has stored it/);
    for (const { stderr } of [source, target]) {
      expect(stderr).toContain(KEY.npub);
      expect(stderr).not.toMatch(/nsec1|[0-9a-f]{64}/);
    }
  });

  it("speak JSON, and understand the form of buzz's phone app", async (context) => {
    const workspace = 'https://team.example.com';
    const down = `ws://127.0.0.1:${await freePort()}`;
    const flags = [
      '--relay',
      down,
      '--relay',
      ours.url,
      '--nsec',
      KEY.hex,
      '--workspace',
      workspace,
    ];
    const source = buzzPair(context, ['source', '--json', ...flags], 'y\n');
    const uri = await uriOf(source);
    const target = buzzPair(
      context,
      ['--json', 'target', uri, '--relay', ours.url, '--show-secret'],
      'y',
    );

    expect(await Promise.all([source.exited, target.exited])).toEqual([0, 0]);
    const sas = { event: 'sas', code: events(source)[1].code, commit: true };
    expect(events(source)).toEqual([{ event: 'uri', uri }, sas, { event: 'done', commit: true }]);
    expect(events(target)).toEqual([
      sas,
      { event: 'done', secret: KEY.nsec, workspace, commit: true },
    ]);
    expect(source.stderr).toContain(`${down} is unreachable`);
    expect(target.stderr).not.toContain(down);
  });

  it('take the end of input as no, and leave no file', async (context) => {
    const source = buzzPair(context, ['source', '--json', '--relay', ours.url], '');
    const target = buzzPair(context, [
      'target',
      await uriOf(source),
      '--json',
      '--out',
      outFor(context),
    ]);
    expect(await Promise.all([source.exited, target.exited])).toEqual([1, 1]);
    for (const side of [source, target]) {
      expect(events(side).at(-1)).toMatchObject({ event: 'failed', reason: 'user_denied' });
    }
    expect(source.stderr).toContain('sends a throwaway one');
    expect(existsSync(outFor(context))).toBe(false);
  });
});

describe.concurrent('target', () => {
  it('tells the source and leaves no file on Ctrl-C', async (context) => {
    const { uri, result } = await offer({ type: 'nsec', value: KEY.nsec });
    const target = buzzPair(context, ['target', uri, '--out', outFor(context)]);
    await target.waitFor(/\[y\/N\]/);
    expect([await target.stop('SIGINT'), await result]).toEqual([1, 'user_denied']);
    expect(existsSync(outFor(context))).toBe(false);
  });

  it.for([
    ['y', 'not_stored'],
    ['n', 'user_denied'],
  ])(
    'leaves alone a file that took its path before the answer %s',
    async ([answer, reason], context) => {
      const { uri, result } = await offer({ type: 'nsec', value: KEY.nsec });
      const target = buzzPair(context, ['target', uri, '--out', outFor(context)]);
      await target.waitFor(/\[y\/N\]/);
      writeFileSync(outFor(context), 'another key');
      target.child.stdin.write(`${answer}\n`);
      expect([await target.exited, await result]).toEqual([1, reason]);
      expect(readFileSync(outFor(context), 'utf8')).toBe('another key');
    },
  );

  it('says at once that a code seems to have expired, while it waits for the source', async (context) => {
    const uri = `nostrpair://${KEY.pubkey}?secret=${KEY.hex}&relay=${ours.url}`;
    const target = buzzPair(context, ['target', uri, '--show-secret']);
    await target.waitFor(/has expired .* Still trying/);
    expect(target.stderr).not.toContain('[y/N]');
  });

  it('says so when its passphrase had nothing to open', async (context) => {
    const { uri } = await offer({ type: 'nsec', value: KEY.nsec });
    const flags = ['--out', outFor(context), '--passphrase-file', keyFile];
    const target = buzzPair(context, ['target', uri, ...flags], 'y\n');
    expect(await target.exited).toBe(0);
    expect(target.stderr).toContain('The passphrase was not used');
  });

  it('names wss:// to a relay without TLS as the mistake', async (context) => {
    const relay = ours.url.replace('ws:', 'wss:');
    const uri = `nostrpair://${KEY.pubkey}?secret=${KEY.hex}&relay=${relay}`;
    const target = buzzPair(context, ['target', uri, '--show-secret']);
    expect(await target.exited).toBe(1);
    expect(target.stderr).toContain('does not speak TLS');
  });

  it('does not let a peer drive the terminal', async (context) => {
    const { uri } = await offer({ type: 'custom', value: '\u001B]52;c;eA==\u0007\r\u009B2J' });
    const target = buzzPair(context, ['target', uri, '--show-secret'], 'y\n');
    expect(await target.exited).toBe(0);
    expect(target.stdout).toBe('\\u001b]52;c;eA==\\u0007\\u000d\\u009b2J\n');
  });

  it('reports failure to the source when what arrives is no key', async (context) => {
    const { uri, result } = await offer({ type: 'nsec', value: KEY.nsec.slice(0, -1) });
    const target = buzzPair(context, ['target', uri, '--out', outFor(context)], 'y\n');
    expect([await target.exited, await result]).toEqual([1, 'not_stored']);
    expect(target.stderr).toContain('damaged key');
  });

  it('reports failure to the source when it cannot print the secret', async (context) => {
    const { uri, result } = await offer({ type: 'nsec', value: KEY.nsec });
    const target = buzzPair(context, ['target', uri, '--show-secret'], 'y\n');
    target.child.stdout.destroy();
    expect([await target.exited, await result]).toEqual([1, 'not_stored']);
  });
});

describe.concurrent('a mistake', () => {
  const uri = `nostrpair://${KEY.pubkey}?secret=${KEY.hex}&relay=${ours.url}`;

  it.for([
    ['a file that exists', ['target', uri, '--out', keyFile], 'bad_input', /already exists/],
    ['no such folder', ['target', uri, '--out', join(folder, 'a/b')], 'bad_input', /no such file/],
    ['an unquoted URI', ['target', uri.split('&')[0], '--show-secret'], 'bad_input', /in quotes/],
    ['a later version', ['target', `${uri}&v=2`, '--show-secret'], 'bad_uri', /Please update/],
    ['no command', [uri], 'bad_input', /unknown command/],
    ['a key in place of a path', ['source', '--nsec-file', KEY.nsec], 'bad_input', /no such file/],
    [
      'a code that asks, to receive',
      ['target', `${uri}&mode=recover`, '--show-secret'],
      'bad_uri',
      /asks for a secret.*buzz-pair send/,
    ],
    [
      'a code that offers, to send',
      ['send', uri, '--nsec-file', keyFile],
      'bad_uri',
      /offers a secret/,
    ],
    [
      'a code of version 1',
      ['target', uri, '--show-secret', '--require-commit'],
      'commit_required',
      /Update the other/,
    ],
    [
      'a workspace that no phone reaches',
      ['source', '--relay', 'wss://a.invalid', '--workspace', 'http://localhost'],
      'bad_input',
      /a phone cannot reach/,
    ],
    ['an https relay', ['source', '--relay', 'https://a.example'], 'bad_input', /ws:\/\/ or wss:/],
  ] as const)(
    'such as %s is explained, without a secret',
    async ([, args, reason, message], context) => {
      const command = buzzPair(context, [...args, '--json'], 'y\n');
      expect(await command.exited).toBe(1);
      expect(events(command)).toMatchObject([{ event: 'failed', reason }]);
      expect(command.stderr).toMatch(message);
      context
        .expect(command.stdout + command.stderr)
        .not.toMatch(new RegExp(`${KEY.hex}|${KEY.nsec}`));
      expect(readFileSync(keyFile, 'utf8')).toBe(`${KEY.nsec}\n`);
    },
  );
});

it.concurrent("computes the NIP's vectors", async (context) => {
  const command = buzzPair(context, ['test-vectors']);
  expect(await command.exited).toBe(0);
  context
    .expect(command.stdout.split('\n').slice(-3))
    .toEqual([
      'sas_code         863346',
      'transcript_hash  d662818ff8911fc60a2d025f8b8b4756107104e85888dd202d28db5ca2cf28d3',
      '',
    ]);
});

it.concurrent("computes the commitment's vectors as the specification has them", async (context) => {
  const command = buzzPair(context, ['test-vectors', '--commit']);
  expect(await command.exited).toBe(0);
  const page = readFileSync(join(repositoryRoot, 'docs/pairing-commitment.md'), 'utf8');
  context.expect(page).toContain(`\`\`\`text\n${command.stdout}\`\`\``);
});

it.concurrent('says its version', async (context) => {
  const command = buzzPair(context, ['--version']);
  expect([await command.exited, command.stdout]).toEqual([0, `${manifest.version}\n`]);
});

it.concurrent('steers away from --nsec in its help', async (context) => {
  const command = buzzPair(context, ['source', '--help']);
  expect(await command.exited).toBe(0);
  context
    .expect(command.stdout.replace(/\s+/g, ' '))
    .toContain('can see it, so prefer --nsec-file');
});
