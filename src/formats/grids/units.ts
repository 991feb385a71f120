import { SECONDS_PER_DAY, SECONDS_PER_HOUR } from './grid.ts';

/** How a grid's values become a signal's. */
export interface Quantity {
  name: string;
  unit: string;
  /** An amount adds up over time; anything else is a level, and is averaged. */
  isAmount: boolean;
  factor: number;
  shift: number;
  /** For a rate, the seconds that it is given per. */
  per?: number;
}

const DEPTHS: Record<string, number> = { mm: 1, 'kgm-2': 1, 'kg/m2': 1, cm: 10, m: 1000, in: 25.4 };
const PERIODS: Record<string, number | undefined> = {
  s: 1,
  sec: 1,
  h: SECONDS_PER_HOUR,
  hr: SECONDS_PER_HOUR,
  hour: SECONDS_PER_HOUR,
  d: SECONDS_PER_DAY,
  day: SECONDS_PER_DAY,
  // A total for its own pentad, dekad or month, however many days that has.
  pentad: undefined,
  dekad: undefined,
  month: undefined,
};
const PERIOD = `(${Object.keys(PERIODS).join('|')})`;
const WATER = new RegExp(`^([\\d.]+)?(${Object.keys(DEPTHS).join('|')})(?:/${PERIOD}|${PERIOD}-1)?$`);

export const isRainName = (name: string) =>
  /precip|prectot|rain|chirps|imerg|pluie|lluvia|^(tp|pr|pre|prcp|prate|rfe|ppt|pcp|rr|mtpr|avg_tprate)$/i.test(
    name,
  );

/** Rain becomes millimetres and temperature °C. Anything else keeps its name and unit. */
export function quantityOf(variable: string, unit: string): Quantity {
  const plain = unit
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\bper\b/g, '/')
    .replace(/millimet(er|re)s?/, 'mm')
    .replace(/met(er|re)s?/, 'm')
    .replace(/inch(es)?/, 'in')
    .replace(/[\s*^_]|degrees?|deg|°/g, '')
    .replaceAll('−', '-');
  const name = variable.toLowerCase();
  const isUnnamed = /^(values?|band_?\d*|data)$/.test(name);
  const water = WATER.exec(plain);
  if (water && (isRainName(name) || isUnnamed)) {
    const [, multiple = 1, depth, over, times] = water;
    const factor = +multiple * DEPTHS[depth];
    return { name: 'rain', unit: 'mm', isAmount: true, factor, shift: 0, per: PERIODS[over ?? times] };
  }
  const level = { name, unit, isAmount: false, factor: 1, shift: 0 };
  if (!/^(k|kelvin|c|celsius)$/.test(plain)) return level;
  const isAir = isUnnamed || /^(t2m|2t|t|tas|air|temp|temperature|tmean|tavg)$/.test(name);
  return { ...level, name: isAir ? 'temperature' : name, unit: '°C', shift: plain[0] === 'k' ? -273.15 : 0 };
}
