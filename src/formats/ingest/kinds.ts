import type { ImportQuestion } from '../../domain/ingest.ts';
import { SIGNAL_KINDS, type Signal, type SignalKind } from '../../domain/signal.ts';
import { listed } from '../../domain/words.ts';
import { Unsettled } from './questions.ts';
import { countsPeople, type SignalColumn } from './signals.ts';
import { says, statedKind } from './vocabulary.ts';

export const KIND_NAMES: Record<SignalKind, string> = {
  new: 'new counts',
  cumulative: 'running totals',
  level: 'levels',
};

/** How a signal moves from one report to the next, over all places. */
export interface Movement {
  rises: number;
  falls: number;
  /** The most reports that any one place has. */
  longest: number;
  fractions: boolean;
}

export function movementOf(valuesByPlace: Float64Array[]): Movement {
  const movement = { rises: 0, falls: 0, longest: 0, fractions: false };
  for (const values of valuesByPlace) {
    const known = values.some(Number.isNaN) ? values.filter((value) => !Number.isNaN(value)) : values;
    movement.longest = Math.max(movement.longest, known.length);
    movement.fractions ||= !known.every(Number.isInteger);
    for (let index = 1; index < known.length; index++) {
      if (known[index] > known[index - 1]) movement.rises++;
      else if (known[index] < known[index - 1]) movement.falls++;
    }
  }
  return movement;
}

const hardlyFalls = ({ rises, falls }: Movement) => falls <= 0.05 * rises;

/** New counts can rise for weeks on end early in an outbreak, so totals are taken for such only over a long run. */
function isPlainlyCumulative(movement: Movement): boolean {
  return movement.longest >= 20 && movement.rises >= 30 && hardlyFalls(movement);
}

const goesUpAndDown = ({ rises, falls }: Movement) => falls >= 3 && falls >= 0.25 * (rises + falls);

/** The kind that a column's header or numbers leave no doubt about. */
function evidentKind(
  signal: SignalColumn,
  movement: Movement,
  besideTotals: boolean,
): SignalKind | undefined {
  const stated = !signal.isStacked && statedKind(signal.column);
  if (stated) return stated;
  const people = countsPeople(signal);
  if (!movement.fractions && isPlainlyCumulative(movement)) return 'cumulative';
  if (people && besideTotals && hardlyFalls(movement)) return 'cumulative';
  if (people || says.rain(signal.name)) return goesUpAndDown(movement) ? 'new' : undefined;
  const constant = movement.longest >= 20 && movement.rises + movement.falls === 0;
  return movement.fractions || constant ? 'level' : undefined;
}

export function kindQuestion(where: string, unsettled: SignalColumn[]): ImportQuestion {
  const headers = listed(unsettled.map(({ column }) => `"${column.header}"`));
  const [{ name }] = unsettled;
  return {
    step: 'columns',
    message: `${where}: the numbers in ${headers} could be new counts for each period, running totals, or levels such as beds in use. Choose which.`,
    option: `--counts new, --counts cumulative or --counts level (for one signal, --counts ${name}=new)`,
    answers: SIGNAL_KINDS.map((kind) => ({
      label: KIND_NAMES[kind].replace(/^./, (letter) => letter.toUpperCase()),
      choices: { countsBySignal: Object.fromEntries(unsettled.map(({ name }) => [name, kind])) },
    })),
  };
}

/** Values of one kind cannot join a signal of another. */
function kindMismatch(where: string, stored: Signal, kind: SignalKind): ImportQuestion {
  return {
    step: 'columns',
    message: `${where}: the project's signal "${stored.name}" holds ${KIND_NAMES[stored.kind]}, but these are read as ${KIND_NAMES[kind]}. Import them under another name, or say that they are ${KIND_NAMES[stored.kind]}.`,
    option: `--column NEW_NAME=HEADER or --counts ${stored.name}=${stored.kind}`,
    answers: [
      {
        label: `They are ${KIND_NAMES[stored.kind]}`,
        choices: { countsBySignal: { [stored.name]: stored.kind } },
      },
    ],
  };
}

/** Each signal's kind: as chosen, as the project has it, or as is evident; undefined where it must be asked. */
export function settleKinds(
  where: string,
  signals: SignalColumn[],
  movements: Movement[],
  stored: (Signal | undefined)[],
): (SignalKind | undefined)[] {
  const besideTotals = signals.some(
    (signal, index) => countsPeople(signal) && isPlainlyCumulative(movements[index]),
  );
  return signals.map((signal, index) => {
    const held = stored[index];
    const evident = evidentKind(signal, movements[index], besideTotals);
    if (!held) return signal.chosenKind ?? evident;
    // Numbers alone cannot tell new counts from levels, so they contradict the project only about running totals.
    const contradicts = evident && (evident === 'cumulative') !== (held.kind === 'cumulative');
    const kind = signal.chosenKind ?? (contradicts ? evident : held.kind);
    if (kind !== held.kind) throw new Unsettled(kindMismatch(where, held, kind));
    return kind;
  });
}
