/** The coordinates of a GeoJSON MultiPolygon: polygons, their rings (the outer one first), and [longitude, latitude]. */
export type Boundary = number[][][][];

/** A place as it is shown, with an outline simplified for drawing. */
export interface PlaceShape {
  placeId: number;
  name: string;
  boundary: Boundary;
}
