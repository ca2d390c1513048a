/** The seeds that `SEEDS=1000..9000` asks for, without its end as in Rust, or else the first `count`. */
export function seeds(count) {
  const range = /^(\d+)\.\.(\d+)$/.exec(process.env.SEEDS ?? `0..${count}`);
  const [first, end] = range?.slice(1).map(Number) ?? [];
  if (!(first < end)) throw new RangeError('SEEDS must be a range that is not empty, such as 1000..9000.');
  return Array.from({ length: end - first }, (_, index) => first + index);
}
