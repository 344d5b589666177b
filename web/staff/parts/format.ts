export function count(value: number): string {
  return value.toLocaleString("en");
}

/** `3 items`, `1 category` */
export function counted(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

/** Whole percent. Only all is 100% and only none is 0%, since people act on those two. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}

/** For a target, where 99.5% and 99% are different promises. */
export function exactPercent(share: number): string {
  return share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

export function moment(time: number | string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
