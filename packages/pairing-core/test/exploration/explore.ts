import { Device, type DeviceState, type Edge, type Scope } from './device.ts';
import { firstBroken, JOINT_INVARIANTS } from './invariants.ts';
import type { Core } from './load.ts';

interface World {
  /** Absent where the target has scanned the stranger's QR code. */
  readonly source?: DeviceState;
  readonly target: DeviceState;
  readonly cause?: { readonly world: World; readonly edge: Edge };
}

export interface Exploration {
  readonly states: number;
  readonly deviceStates: readonly DeviceState[];
  readonly violation?: { readonly invariant: string; readonly trace: readonly string[] };
}

// A faulty session may have no end of states.
const MAX_STATES = 1_000_000;

const traceTo = ({ cause }: World): string[] =>
  cause ? [...traceTo(cause.world), cause.edge.label] : [];

/**
 * Breadth first, until no new state is left or an invariant breaks. The relay is everything that
 * was ever sent: it may hand over any of it at any time, or never, which is dropping, repeating,
 * reordering and replaying in one.
 */
export function explore(core: Core, scanned: 'source' | 'stranger', scope: Scope): Exploration {
  const target = new Device(core, 'target', scanned, scope);
  const source = scanned === 'source' ? new Device(core, 'source', 'target', scope) : undefined;
  const devices = source ? [source, target] : [target];
  const worlds: World[] = [{ source: source?.start, target: target.start }];
  // By the source's state, the target's states that have been met with it.
  const seen: Set<DeviceState>[] = [new Set([target.start])];

  function visit(world: World, edge: Edge): Exploration['violation'] {
    const isSource = edge.to.history.role === 'source';
    const [nextSource, nextTarget] = isSource ? [edge.to, world.target] : [world.source, edge.to];
    const met = (seen[nextSource?.id ?? 0] ??= new Set());
    if (met.has(nextTarget) && !edge.broken) return undefined;
    met.add(nextTarget);
    const next = { source: nextSource, target: nextTarget, cause: { world, edge } };
    if (worlds.push(next) > MAX_STATES) throw new Error('The states do not come to an end.');
    const [sender, receiver] = scope.recover ? [nextTarget, nextSource] : [nextSource, nextTarget];
    const invariant =
      edge.broken ??
      (sender && receiver && firstBroken(JOINT_INVARIANTS, [sender, receiver], scope.only));
    return invariant ? { invariant, trace: traceTo(next) } : undefined;
  }

  function search(): Exploration['violation'] {
    for (const world of worlds) {
      const edges = edgesOf(target, world.target, world.source);
      if (source) edges.push(...edgesOf(source, world.source!, world.target));
      for (const edge of edges) {
        const violation = visit(world, edge);
        if (violation) return violation;
      }
    }
    return undefined;
  }

  const violation = search();
  const deviceStates = devices.flatMap((device) => [...device.states.values()]);
  return { states: worlds.length, deviceStates, violation };
}

function edgesOf(device: Device, state: DeviceState, other?: DeviceState): Edge[] {
  const deliveries = other?.history.sent.map((letter) => device.deliver(state, letter)) ?? [];
  return [...device.ownEdges(state), ...deliveries];
}
