<script setup lang="ts">
import { computed, ref } from 'vue';
import { call } from '../api.ts';
import PlaceMap from '../charts/PlaceMap.vue';
import UndrawnPlaces from '../charts/UndrawnPlaces.vue';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import { CHANCES, describeCell, describeWeek, type Cursor, type Grid } from './grid.ts';

const { grid, places } = defineProps<{ grid: Grid; places: Grid['places'] }>();
const cursor = defineModel<Cursor>({ required: true });
const emit = defineEmits<{ open: [] }>();

const { data: outlines, error } = useQuery(() =>
  call('places.outlines', { placeIds: places.map(({ id }) => id) }),
);
const indices = computed(() => new Map(places.map(({ id }, index) => [id, index])));
const at = (placeId: number) => ({ place: indices.value.get(placeId)!, week: cursor.value.week });

const EXTENTS = [
  { value: false, label: 'These places' },
  { value: true, label: 'Whole map' },
];
/** On a map of the world, a few small countries would be specks. */
const FEW_PLACES = 15;
const showsAll = ref(places.length > FEW_PLACES);
const own = computed(() => outlines.value?.shapes.filter(({ placeId }) => indices.value.has(placeId)) ?? []);

const values = computed(
  () =>
    new Map(
      places.flatMap(({ id }) => {
        const { chance } = grid.cellAt(at(id));
        return chance === null ? [] : [[id, chance] as const];
      }),
    ),
);

function pick(placeId: number): void {
  if (!indices.value.has(placeId)) return;
  cursor.value = at(placeId);
  emit('open');
}
</script>

<template>
  <ErrorNote :message="error" />
  <section v-if="outlines && own.length > 0" class="card">
    <PlaceMap
      :title="`Map of ${describeWeek(grid, cursor.week)}: ${grid.label}`"
      unit="Chance of a change"
      missing="No news"
      :shapes="showsAll ? outlines.shapes : own"
      :values
      :classes="CHANCES"
      :describe="(placeId) => describeCell(grid, at(placeId)).slice(1).join('\n')"
      @pick="pick"
    >
      <ChoiceButtons
        v-if="own.length < outlines.shapes.length"
        v-model="showsAll"
        label="Places drawn"
        :options="EXTENTS"
      />
      <span class="muted" aria-hidden="true">Week</span>
      <input
        type="range"
        aria-label="Week"
        :aria-valuetext="describeWeek(grid, cursor.week)"
        :max="grid.weeks.length - 1"
        :value="cursor.week"
        @input="cursor = { ...cursor, week: ($event.target as HTMLInputElement).valueAsNumber }"
      />
    </PlaceMap>
    <UndrawnPlaces :places :shapes="outlines.shapes" />
  </section>
  <p v-else-if="outlines" class="muted">
    These places are not countries. Import their boundaries to see a map.
  </p>
</template>

<style scoped>
input {
  width: 180px;
  accent-color: var(--accent);
}
</style>
