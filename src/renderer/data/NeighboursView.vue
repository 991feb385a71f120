<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { shownNeighbours, type Place } from '../../domain/place.ts';
import { counted } from '../../domain/words.ts';
import { call } from '../api.ts';
import PlaceMap from '../charts/PlaceMap.vue';
import { chartColours } from '../charts/theme.ts';
import UndrawnPlaces from '../charts/UndrawnPlaces.vue';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';
import { useProjectStore } from '../stores/project.ts';
import { useShapesStore } from '../stores/shapes.ts';

/** Every place, by name. */
const { places } = defineProps<{ places: Place[] }>();

const ROLES = ['Other place', 'Neighbour', 'Chosen place'];
const [OTHER, NEIGHBOUR, CHOSEN] = ROLES.keys();

const project = useProjectStore();
const boundaries = useShapesStore();
const { busy, error, run } = useAction();

const shown = computed(() => places.filter(({ id }) => project.shownAs.get(id) === id));
const chosenId = ref<number | null>(null);
const chosen = computed(() => shown.value.find(({ id }) => id === chosenId.value) ?? shown.value.at(0));
/** A merged place's borders are those of the place that it is part of. */
const parts = computed(() => places.filter(({ id }) => project.shownAs.get(id) === chosen.value?.id));
const bordering = computed(() => shownNeighbours(places));

function roleOf(placeId: number): number {
  if (placeId === chosen.value?.id) return CHOSEN;
  return bordering.value.get(placeId)?.includes(chosen.value!.id) ? NEIGHBOUR : OTHER;
}

const withRole = (role: number) => shown.value.filter(({ id }) => roleOf(id) === role);
const optionsOf = (some: Place[]) => some.map(({ id, name }) => ({ value: id, label: name }));
const neighbours = computed(() => withRole(NEIGHBOUR));
const roles = computed(() => new Map(shown.value.map(({ id }) => [id, roleOf(id)])));
const classes = computed(() => {
  const colours = [chartColours.value.grid, '#8ccaf4', '#0072b2'];
  return ROLES.map((label, from) => ({ from, label, colour: colours[from] }));
});
const table = () => ({
  headers: ['Place', 'Shown as'],
  rows: shown.value.map(({ id, name }) => [name, ROLES[roleOf(id)]]),
});

function add({ id: placeId, neighbours }: Place, addedId: number): Promise<unknown> {
  return call('places.setNeighbours', { placeId, neighbours: [...neighbours, addedId] });
}

async function remove(removedId: number): Promise<void> {
  for (const { id: placeId, neighbours } of parts.value) {
    const kept = neighbours.filter((id) => project.shownAs.get(id) !== removedId);
    if (kept.length < neighbours.length) await call('places.setNeighbours', { placeId, neighbours: kept });
  }
}
</script>

<template>
  <ErrorNote :message="error ?? boundaries.error" />
  <div v-if="chosen" class="beside-list">
    <section class="card stack" aria-label="Neighbours">
      <ChoiceSelect
        label="Place"
        filterable
        :options="optionsOf(shown)"
        :model-value="chosen.id"
        @update:model-value="chosenId = $event"
      />
      <p role="status">
        <bdi>{{ chosen.name }}</bdi> has
        {{ neighbours.length > 0 ? counted(neighbours.length, 'neighbour') : 'no neighbours' }}.
      </p>
      <div v-for="{ id, name } in neighbours" :key="id" class="row">
        <bdi>{{ name }}</bdi>
        <NButton class="push" size="tiny" :aria-label="`Remove ${name}`" @click="run(() => remove(id))"
          >Remove</NButton
        >
      </div>
      <ChoiceSelect
        label="Add a neighbour"
        placeholder="Add a neighbour"
        filterable
        :loading="busy"
        :options="optionsOf(withRole(OTHER))"
        :model-value="null"
        @update:model-value="run(() => add(chosen!, $event!))"
      />
      <p class="muted">
        Forecasts can learn from neighbours. Add a place linked by a ferry or a main road, or remove one
        across a closed border. Each change holds both ways.
      </p>
    </section>
    <section class="card stack" aria-label="Map">
      <p v-if="!boundaries.available">
        To see a map and have neighbours found for you, import the places’ boundaries: GeoJSON, TopoJSON or a
        shapefile.
      </p>
      <template v-else-if="boundaries.shapes.length > 0">
        <PlaceMap
          :title="`Neighbours of ${chosen.name}`"
          unit="Neighbours"
          :shapes="boundaries.shapes"
          :values="roles"
          :classes="classes"
          :describe="(id) => ROLES[roleOf(id)]"
          :table="table"
          @pick="chosenId = $event"
        />
        <UndrawnPlaces :places="shown" :shapes="boundaries.shapes" />
      </template>
    </section>
  </div>
  <p v-else>Every place is left out. Bring one back in the list to see its neighbours.</p>
</template>
