import { useRoute } from 'vue-router';

/** The place that the link to this screen names, as in ?place=3. */
export function useLinkedPlace(): number | undefined {
  const { place } = useRoute().query;
  return place ? Number(place) : undefined;
}
