import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SourceSession, TargetSession, type PairingEvent, type Session } from './index.ts';
import { Clock, PAYLOAD, RELAYS } from '../test/peers.ts';

type Side = 'source' | 'target';

const side = fc.constantFrom<Side>('source', 'target');
const move = fc.oneof(
  // Counted back from the newest event, so that a run makes progress and still replays old ones.
  { weight: 24, arbitrary: fc.record({ act: fc.constant('deliver'), side, back: fc.nat(2) }) },
  { weight: 8, arbitrary: fc.record({ act: fc.constant('approve'), side }) },
  { weight: 1, arbitrary: fc.record({ act: fc.constantFrom('deny', 'wait'), side }) },
);

it('keeps its promises whatever a relay drops, repeats, reorders or reflects', () => {
  const endings = new Set<string | undefined>();

  fc.assert(
    fc.property(fc.array(move, { minLength: 30, maxLength: 40 }), (moves) => {
      const clock = new Clock();
      const source = new SourceSession({ relays: RELAYS, payload: PAYLOAD, now: clock.now });
      const target = new TargetSession({ uri: source.uri(), now: clock.now });
      const sessions: Record<Side, Session> = { source, target };
      const wire: PairingEvent[] = [...target.offer().send];
      const approved = new Set<Side>();
      const released: unknown[] = [];

      for (const next of moves) {
        const session = sessions[next.side];
        const before = JSON.stringify(session);
        const hadEnded = session.ending !== undefined;
        let step;
        if (next.act === 'deliver') step = session.receive(wire.at(-1 - next.back));
        else if (next.act === 'deny') step = session.deny();
        else if (next.act === 'wait') {
          clock.time += 70_000;
          step = session.tick();
        } else if (session.code && !approved.has(next.side)) {
          approved.add(next.side);
          step = session.approve();
        } else continue;

        const isUntouched = JSON.stringify(session) === before && step.send.length === 0;
        expect(isUntouched || !(hadEnded || step.dropped)).toBe(true);
        wire.push(...step.send);
        if (step.payload) {
          released.push({ payload: step.payload, approvals: approved.size });
          wire.push(...target.complete(true).send);
        }
      }

      const fromSource = wire.filter(({ pubkey }) => pubkey === source.pubkey);
      // At most an abort, and with approval also one sas-confirm and one payload.
      expect(fromSource.length).toBeLessThanOrEqual(approved.has('source') ? 3 : 1);
      expect([[], [{ payload: PAYLOAD, approvals: 2 }]]).toContainEqual(released);
      expect(source.ending?.result === 'completed' && released.length === 0).toBe(false);
      endings.add(source.ending?.result);
    }),
    { numRuns: 40 },
  );

  expect([...endings]).toEqual(expect.arrayContaining(['completed', 'aborted']));
});
