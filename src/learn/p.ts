export const P = (n: string, d: number): number => Number(process.env[n] ?? d);
