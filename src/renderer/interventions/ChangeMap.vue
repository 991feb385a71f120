<script setup lang="ts">
import { NSlider } from 'naive-ui';
import { computed } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { call } from '../api.ts';
import PlaceMap from '../charts/PlaceMap.vue';
import UndrawnPlaces from '../charts/UndrawnPlaces.vue';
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
  <section v-if="outlines?.shapes.length" class="card">
    <PlaceMap
      :title="`Map of ${describeWeek(grid, cursor.week)}: ${grid.label}`"
      unit="Chance of a change"
      missing="No news"
      :shapes="outlines.shapes"
      :values
      :classes="CHANCES"
      :describe="(placeId) => describeCell(grid, at(placeId)).slice(1).join('\n')"
      @pick="pick"
    >
      <NSlider
        style="width: 260px"
        aria-label="Week"
        :value="cursor.week"
        :max="grid.weeks.length - 1"
        :format-tooltip="(week) => describeDay(grid.weeks[week])"
        @update:value="cursor = { ...cursor, week: $event }"
      />
    </PlaceMap>
    <UndrawnPlaces :places :shapes="outlines.shapes" />
  </section>
  <p v-else-if="outlines" class="muted">
    These places are not countries. Import their boundaries to see a map.
  </p>
</template>
