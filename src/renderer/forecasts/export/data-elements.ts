import type { DataElement } from '../../../domain/forecast.ts';

const FIRST_LEVELS = [0.5, 0.025, 0.975];

/** By project and signal, so that a forecast of deaths is never offered the data elements of cases. */
const storageKey = (project: string, signal: string) => JSON.stringify(['dataElements', project, signal]);

export function recallDataElements(project: string, signal: string): DataElement[] {
  const kept = localStorage.getItem(storageKey(project, signal));
  return kept ? JSON.parse(kept) : FIRST_LEVELS.map((level) => ({ level, id: '' }));
}

export function keepDataElements(project: string, signal: string, elements: DataElement[]): void {
  localStorage.setItem(storageKey(project, signal), JSON.stringify(elements));
}
