import type { Command } from 'commander';
import { nameKey } from '../domain/names.ts';
import { shownNeighbours, shownPlaceIds, type Place } from '../domain/place.ts';
import { Refusal } from '../domain/refusal.ts';
import { compareNames, listed } from '../domain/words.ts';
import { parsePair } from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

type Pair = [string, string];

/** The place that answers to a name or code. */
export function namedPlace(places: Place[], text: string): Place | undefined {
  const answering = (names: (place: Place) => string[]) =>
    places.filter((place) => names(place).some((name) => nameKey(name) === nameKey(text)));
  const own = answering(({ name }) => [name]);
  const [place, ...others] = own.length > 0 ? own : answering(({ aliases, codes }) => [...aliases, ...codes]);
  if (others.length > 0)
    throw new Refusal(
      `"${text}" names ${listed([place, ...others].map(({ name }) => name))}. Give one of those names.`,
    );
  return place;
}

/** The id of the place that a name or code is shown as. */
function shownId(places: Place[], text: string): number {
  const place = namedPlace(places, text);
  const id = place && shownPlaceIds(places).get(place.id);
  if (id) return id;
  throw new Refusal(
    `The project shows no place named "${text}". Run the command without options to see its places.`,
  );
}

export function addNeighboursCommand(program: Command): void {
  const collect = (text: string, pairs: Pair[] = []) => [...pairs, parsePair(text)];
  program
    .command('neighbours')
    .description("list each place's neighbours, or change them")
    .argument('<project>', 'the project file')
    .option('--add <a=b>', 'make two places neighbours', collect)
    .option('--remove <a=b>', 'say that two places are not neighbours', collect)
    .action((project: string, { add = [], remove = [] }: { add?: Pair[]; remove?: Pair[] }) =>
      withProject(
        project,
        async (workspace) => {
          const summary = async () => (await workspace.call('project.summary', {}))!;
          const { places, hasBoundaries } = await summary();
          // Every name is checked before anything changes.
          const edits = [...add, ...remove].map((pair, index) => {
            const [placeId, other] = pair.map((name) => shownId(places, name));
            if (placeId === other)
              throw new Refusal(`${listed(pair)} are one place. Name two different places.`);
            return { placeId, other, adding: index < add.length };
          });
          for (const { placeId, other, adding } of edits) {
            const rest = shownNeighbours((await summary()).places)
              .get(placeId)!
              .filter((id) => id !== other);
            await workspace.call('places.setNeighbours', {
              placeId,
              neighbours: adding ? [...rest, other] : rest,
            });
          }
          const names = new Map(places.map(({ id, name }) => [id, name]));
          const lines = [...shownNeighbours((await summary()).places)].map(
            ([id, others]) =>
              `${names.get(id)}: ${
                others
                  .map((other) => names.get(other)!)
                  .sort(compareNames)
                  .join(', ') || 'none'
              }\n`,
          );
          print(lines.sort(compareNames).join(''));
          if (!hasBoundaries) tell('Import a file with --as boundaries to have neighbours worked out.');
        },
        { readOnly: add.length + remove.length === 0 },
      ),
    );
}
