import { MODEL, modelOf, queriesIn, VARIANTS } from './model.ts';
import { runProverif } from './proverif.ts';
import { verdictsOn, type Verdict } from './verdicts.ts';

const isWrong = ({ expected, found }: Verdict): boolean => found !== expected;

function check(model: string, breaks: readonly string[], undecided?: readonly string[]): Verdict[] {
  return verdictsOn(queriesIn(model), runProverif(model), breaks, undecided);
}

function print(title: string, verdicts: readonly Verdict[]): void {
  console.log(title);
  for (const verdict of verdicts) {
    const note = isWrong(verdict) ? `  <- WRONG, expected: ${verdict.expected}` : '';
    console.log(`  ${verdict.found.padEnd(12)}${verdict.property}${note}`);
  }
  console.log();
}

function prove(): boolean {
  const all = check(MODEL, []);
  print(`NIP-AB, ${all.length} properties`, all);
  for (const variant of VARIANTS) {
    const verdicts = check(modelOf(variant), variant.breaks, variant.undecided);
    const changed = verdicts.filter(
      (verdict) => ['attack', 'undecided'].includes(verdict.expected) || isWrong(verdict),
    );
    print(`${variant.name}: ${variant.breaks.length} of ${verdicts.length} must fail`, changed);
    all.push(...verdicts);
  }
  const right = all.filter((verdict) => !isWrong(verdict)).length;
  console.log(`${right} of ${all.length} results are as expected.`);
  return right === all.length;
}

try {
  process.exitCode = prove() ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
