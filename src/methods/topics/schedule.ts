import type { EpochRecord } from '../../domain/topic-views.ts';
import { clamp } from '../numerics/summaries.ts';
import type { PRESETS } from './presets.ts';

type Preset = (typeof PRESETS)[keyof typeof PRESETS];

const MOST_IN_EPOCH = 100_000;

/** A round is `steps` batches for the encoder, then one step each for the embeddings and the LSTM. */
export function planRounds(documents: number, preset: Preset) {
  const batch = Math.min(preset.batch, documents);
  const batches = Math.min(documents, MOST_IN_EPOCH) / batch;
  const steps = clamp(Math.round(batches / 12), preset.fewestStepsInRound, 32);
  const roundsInEpoch = Math.max(2, Math.round(batches / steps));
  const epochs = Math.min(preset.epochs(documents), Math.ceil(preset.mostSteps / steps / roundsInEpoch));
  return { batch, steps, roundsInEpoch, epochs };
}

/** Falls to a quarter each time `patience` epochs pass without a new lowest perplexity. */
export function learningRate(
  history: EpochRecord[],
  { rate, patience }: Pick<Preset, 'rate' | 'patience'>,
): number {
  let [lowest, waited] = [Infinity, 0];
  for (const { perplexity } of history) {
    waited = perplexity < lowest ? 0 : waited + 1;
    lowest = Math.min(lowest, perplexity);
    if (waited === patience) [rate, waited] = [rate / 4, 0];
  }
  return rate;
}
