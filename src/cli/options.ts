import { InvalidArgumentError, Option, type Command } from 'commander';
import { parseIsoDay, type Day } from '../domain/day.ts';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import { STEPS, type Step } from '../domain/step.ts';

export function parseDay(text: string): Day {
  const day = parseIsoDay(text.trim());
  if (day === undefined) throw new InvalidArgumentError('Give a date as year-month-day, such as 2018-02-18.');
  return day;
}

export function parsePair(text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Give two names with = between them.');
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

export function parseWholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number, such as 4.');
  return Number(text);
}

export function parseList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

export function stepOption(byDefault: string): Option {
  return new Option('--step <step>', `length of a period (default: ${byDefault})`).choices(STEPS);
}

export interface ForecastOptions {
  signal?: string;
  step?: Step;
  horizons?: number;
  seed?: number;
  covariates?: string[];
  neighbours?: boolean;
}

export function withForecastOptions(command: Command): Command {
  return command
    .option('--signal <name>', 'what to forecast (default: cases)')
    .addOption(stepOption("the data's own, or week for daily or irregular reports"))
    .option('--horizons <count>', 'how many steps ahead (default: 4)', parseWholeNumber)
    .option(
      '--covariates <names>',
      'other signals to learn from, or index, topics, interventions; "" for none (default: all signals for calm, none for the others)',
      parseList,
    )
    .option('--no-neighbours', 'do not use neighbouring places')
    .option('--seed <number>', `seed for whatever uses chance (default: ${DEFAULT_SEED})`, parseWholeNumber);
}

export interface OutputOptions {
  out?: string;
  replace?: boolean;
}

export function withOutputOptions(
  command: Command,
  out = 'write to this file, not to standard output',
): Command {
  return command.option('--out <path>', out).option('--replace', 'replace files that are already there');
}
