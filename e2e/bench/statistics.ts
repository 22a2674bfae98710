export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function median(values: number[]): number {
  const [sorted, middle] = [values.toSorted((a, b) => a - b), (values.length - 1) / 2];
  return mean(sorted.slice(Math.floor(middle), Math.ceil(middle) + 1));
}

/** Theil and Sen's: the median over all pairs of points, which peaks do not move. */
export function slope(points: [x: number, y: number][]): number {
  return median(points.flatMap(([x, y], at) => points.slice(at + 1).map(([u, v]) => (v - y) / (u - x))));
}
