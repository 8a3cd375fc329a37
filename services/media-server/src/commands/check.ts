import { probeStore } from '@buzz/media-library/upkeep';
import { checkMembers } from '../access/roster.ts';
import { SettingError, type Variables } from '../settings/environment.ts';
import { readSettings } from '../settings/settings.ts';
import { describeStore, explain, openStore, openLibrary } from '../storage.ts';
import { checkDataFolder, communitiesOf, hostsOf } from './context.ts';
import { table, type Outcome } from './output.ts';

interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

async function* checksOf(variables: Variables): AsyncGenerator<Check> {
  try {
    const settings = readSettings(variables);
    await checkDataFolder(settings, { mayBeNew: true });
    const store = await openStore(settings);
    await checkMembers(communitiesOf(settings), await openLibrary(settings, store));
    const hosts = [...hostsOf(settings).values()].join(', ');
    yield { name: 'settings', ok: true, detail: `Serves ${hosts} from ${describeStore(settings)}` };

    for (const { action, error } of await probeStore(store))
      yield { name: action, ok: !error, detail: error ? explain(error, settings) : '' };
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    yield { name: 'settings', ok: false, detail: error.message };
  }
}

export async function check(variables: Variables): Promise<Outcome> {
  const checks: Check[] = [];
  for await (const one of checksOf(variables)) checks.push(one);
  const ok = checks.every((one) => one.ok);
  const rows = checks.map((one) => [one.name, one.ok ? 'ok' : 'FAILED', one.detail]);
  return { data: { ok, checks }, text: table(['Check', 'Result', ''], rows), hasFailed: !ok };
}
