<script setup lang="ts">
import { computed } from 'vue';
import { classesOf } from '../../../domain/map.ts';
import PlaceMap from '../../charts/PlaceMap.vue';
import UndrawnPlaces from '../../charts/UndrawnPlaces.vue';
import ErrorNote from '../../components/ErrorNote.vue';
import { useShapesStore } from '../../stores/shapes.ts';
import { capitalised, describePeriod } from '../../words.ts';
import type { PlaceFan } from './fan.ts';
import type { Measure } from './measure.ts';
import { panelTable } from './table.ts';

const { fans, horizon, measure } = defineProps<{ fans: PlaceFan[]; horizon: number; measure: Measure }>();
const emit = defineEmits<{ pick: [placeId: number] }>();

const boundaries = useShapesStore();
const points = computed(() => new Map(fans.map(({ place, points }) => [place.id, points[horizon - 1]])));
const medians = computed(
  () => new Map(Array.from(points.value, ([id, { median }]) => [id, measure.round(median)])),
);
/** From every horizon, so that a colour means the same at each. */
const classes = computed(() =>
  classesOf(fans.flatMap(({ points }) => points.map(({ median }) => measure.round(median)))),
);

function describe(placeId: number): string {
  const { median, low95, high95 } = points.value.get(placeId)!;
  return `${measure.format(median)} ${measure.unit}\n95% interval ${measure.formatRange(low95, high95)}`;
}

function table() {
  const panels = fans.map(({ place, points }) => ({
    name: place.name,
    reports: [],
    series: [],
    points: [points[horizon - 1]],
  }));
  return panelTable(panels, measure);
}
</script>

<template>
  <ErrorNote :message="boundaries.error" />
  <p v-if="!boundaries.available" role="status">
    To see a map, <RouterLink to="/data/import">import the places’ boundaries</RouterLink> as GeoJSON,
    TopoJSON or a shapefile.
  </p>
  <template v-else-if="boundaries.shapes.length > 0">
    <PlaceMap
      :title="`Map of the median forecast: ${describePeriod(fans[0].points[horizon - 1].day, measure.step)}`"
      :shapes="boundaries.shapes"
      :values="medians"
      :unit="capitalised(measure.unit)"
      :classes="classes"
      :describe="describe"
      missing="No forecast"
      :table="table"
      @pick="points.has($event) && emit('pick', $event)"
    />
    <UndrawnPlaces :places="fans.map(({ place }) => place)" :shapes="boundaries.shapes" />
  </template>
</template>
