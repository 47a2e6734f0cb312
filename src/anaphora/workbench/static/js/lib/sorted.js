// Sorted arrays, so that an edit costs a search rather than a sort.

/** The first index whose item is not `before` the place sought. */
export function bisect(items, before) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (before(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function position(items, item, compare) {
  return bisect(items, (other) => compare(other, item) < 0);
}

export function insert(items, item, compare) {
  items.splice(position(items, item, compare), 0, item);
}

export function remove(items, item, compare) {
  const index = position(items, item, compare);
  if (items[index] === item) items.splice(index, 1);
}
