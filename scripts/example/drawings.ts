/** How one product looks. `vary` gives a number between its bounds. */
export interface Look {
  readonly colour: string;
  readonly accent: string;
  readonly vary: (least: number, most: number) => number;
}

/** SVG on a square of 200, with x measured from the middle and the floor at y = 165. */
export type Drawing = (look: Look) => string;

const WOOD = "#b98a5a";
const IRON = "#3b3a3c";
const LEAF = "#5c8a57";

const flat = (path: string, fill: string, opacity = 1): string =>
  `<path d="${path}" fill="${fill}" opacity="${opacity}"/>`;
const solid = (path: string, fill: string): string => flat(path, fill) + flat(path, "url(#light)");
const line = (path: string, stroke: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${stroke}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
const oval = (x: number, y: number, rx: number, ry: number): string =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
const box = (x: number, y: number, width: number, height: number, r: number): string =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}Z`;
const shadow = (width: number): string => flat(oval(0, 167, width * 1.35, 10), "url(#shadow)");
const mirrored = (half: string): string => `${half}<g transform="scale(-1 1)">${half}</g>`;
const mouth = (y: number, width: number, fill: string): string =>
  flat(oval(0, y, width, width / 5), fill) + flat(oval(0, y, width - 2.5, width / 5 - 1.5), "#000", 0.3);
/** A round vessel seen from the side, with straight walls. */
const tub = (top: number, topWidth: number, bottom: number, width: number): string =>
  `M${-topWidth} ${top}L${-width} ${bottom - 6}Q${-width} ${bottom + 2} 0 ${bottom + 2}T${width} ${bottom - 6}L${topWidth} ${top}Z`;

/** A shape that is plain, banded, dipped or dotted. */
function glazed(path: string, { colour, accent, vary }: Look): string {
  const rows = (step: number, draw: (y: number) => string): string =>
    Array.from({ length: 200 / step }, (_, row) => draw(row * step)).join("");
  const patterns = [
    "",
    rows(20, (y) => line(`M-90 ${y}Q0 ${y + 14} 90 ${y}`, accent, 3)),
    flat("M-90 132Q0 150 90 132V200H-90Z", accent),
    rows(20, (y) => rows(20, (x) => flat(oval(x - 100 + (y % 40) / 2, y, 2.6, 2.6), accent))),
  ];
  const pattern = patterns[Math.floor(vary(0, 5))] ?? "";
  return `${flat(path, colour)}<clipPath id="body"><path d="${path}"/></clipPath><g clip-path="url(#body)">${pattern}</g>${flat(path, "url(#light)")}`;
}

export const mug: Drawing = (look) => {
  const [top, width] = [look.vary(58, 88), look.vary(35, 44)];
  const handle = line(`M${width - 8} ${top + 17}c42 -8 42 54 -2 48`, look.colour, 9);
  return (
    shadow(width) +
    handle +
    glazed(tub(top, width, 165, width - look.vary(0, 8)), look) +
    mouth(top, width, look.colour)
  );
};

export const wineGlass: Drawing = ({ colour, vary }) => {
  const [width, foot] = [vary(20, 36), vary(98, 112)];
  const cup = `M${-width * 0.75} 32C${-width * 1.2} 75 ${-width} ${foot} 0 ${foot}S${width * 1.2} 75 ${width * 0.75} 32Z`;
  const stem = line(`M0 ${foot}V162`, colour, 3.5) + solid(oval(0, 164, 25, 4.5), colour);
  return (
    shadow(24) +
    stem +
    flat(cup, colour, 0.5) +
    flat(cup, "url(#light)") +
    line(oval(0, 32, width * 0.75, 3.5), colour, 1.3)
  );
};

export const teapot: Drawing = (look) => {
  const [width, height] = [look.vary(44, 52), look.vary(34, 43)];
  const top = 165 - 2 * height;
  return (
    shadow(width) +
    line(`M${width - 8} ${top + 20}c44 -14 42 44 0 40`, look.colour, 7) +
    solid(`M${10 - width} 148C-78 142 -66 108 -86 ${top + 10}h13C-56 104 -60 118 ${8 - width} 116Z`, look.colour) +
    glazed(oval(0, 165 - height, width, height), look) +
    solid(oval(0, top + 4, 23, 7), look.accent) +
    solid(oval(0, top - 6, 6, 6), look.colour)
  );
};

export const kettle: Drawing = ({ colour, vary }) => {
  const [top, neck] = [vary(50, 66), vary(25, 34)];
  return (
    shadow(44) +
    line(`M${neck} ${top + 9}h20q14 2 13 22l-4 36q-2 12 -20 14`, IRON, 9) +
    solid(`M${4 - neck} ${top + 2}h-22l16 32Z`, colour) +
    solid(tub(top, neck, 156, 43), colour) +
    solid(oval(0, top, neck, 6), "#c9ccd0") +
    solid(box(-7, top - 11, 14, 9, 3), IRON) +
    flat(box(8, top + 26, 8, 50, 4), "#e4f1f6", 0.85) +
    solid(box(-46, 154, 92, 12, 5), IRON)
  );
};

export const saucepan: Drawing = ({ colour, vary }) => {
  const [top, width] = [vary(98, 116), vary(40, 48)];
  const lid = solid(
    `M${-width - 2} ${top}Q0 ${top - 30} ${width + 2} ${top}Q0 ${top + 12} ${-width - 2} ${top}`,
    colour,
  );
  const cover = vary(0, 1) < 0.6 ? lid + solid(box(-8, top - 24, 16, 10, 4), IRON) : mouth(top, width, "#d8dadd");
  const handle = line(`M${width} ${top + 13}l58 -15`, vary(0, 1) < 0.5 ? WOOD : IRON, 9);
  return `<g transform="translate(-26 0)">${shadow(width)}${handle}${solid(tub(top, width, 165, width - 2), colour)}${cover}</g>`;
};

export const fryingPan: Drawing = ({ colour, vary }) => {
  const radius = vary(42, 52);
  const handle =
    line(`M0 0h${radius + 56}`, vary(0, 1) < 0.5 ? WOOD : IRON, 13) + flat(oval(radius + 52, 0, 3, 3), "#fff");
  const pan = solid(oval(0, 0, radius, radius), colour) + solid(oval(0, 0, radius - 5, radius - 5), IRON);
  return `<g transform="translate(-24 118) rotate(${vary(-50, -20)})">${handle}${pan}${flat(oval(0, 0, radius - 14, radius - 14), "#555", 0.7)}</g>`;
};

export const bowl: Drawing = (look) => {
  const [top, width] = [look.vary(92, 114), look.vary(56, 74)];
  const body = `M${-width} ${top}C${-width} 150 -32 162 0 162S${width} 150 ${width} ${top}Z`;
  return (
    shadow(42) + solid(box(-24, 156, 48, 10, 3), look.colour) + glazed(body, look) + mouth(top, width, look.colour)
  );
};

export const tableLamp: Drawing = ({ colour, accent, vary }) => {
  const [top, width] = [vary(18, 38), vary(42, 52)];
  const base = vary(0, 1) < 0.6 ? oval(0, 137, vary(18, 29), 29) : box(-28, 157, 56, 9, 4);
  const shade = solid(`M${-top} 30H${top}L${width} 88Q0 96 ${-width} 88Z`, accent);
  return (
    shadow(28) + flat(oval(0, 95, 75, 55), "url(#glow)") + line("M0 85V160", "#a98b4a", 5) + solid(base, colour) + shade
  );
};

export const pendant: Drawing = ({ colour, vary }) => {
  const [top, width] = [vary(62, 84), vary(42, 66)];
  const dome = `M${-width} 128C${-width} ${top - 18} ${width} ${top - 18} ${width} 128Z`;
  const shade = vary(0, 1) < 0.5 ? dome : `M-9 ${top}H9L${width} 128H${-width}Z`;
  return (
    flat(oval(0, 142, 70, 46), "url(#glow)") +
    line(`M0 -30V${top}`, IRON, 2) +
    solid(box(-7, top - 12, 14, 26, 3), "#a98b4a") +
    solid(shade, colour) +
    flat(oval(0, 128, width, 7), "#f4dfae") +
    flat(oval(0, 132, 11, 10), "#fffbe8")
  );
};

export const candle: Drawing = ({ colour, accent, vary }) => {
  const [top, width] = [vary(66, 104), vary(22, 37)];
  const label = vary(0, 1) < 0.6 ? flat(box(-16, 122, 32, 24, 2), accent) + line("M-9 131H9M-5 138H5", IRON, 1.3) : "";
  return (
    shadow(width) +
    flat(oval(0, top - 18, 34, 34), "url(#glow)") +
    solid(tub(top, width, 165, width), colour) +
    flat(oval(0, top, width, 5), "#f6eedb") +
    label +
    line(`M0 ${top}v-8`, IRON, 1.5) +
    flat(`M0 ${top - 32}q13 22 0 25q-13 -3 0 -25`, "#f5a733")
  );
};

export const vase: Drawing = (look) => {
  const [top, neck, belly] = [look.vary(52, 76), look.vary(9, 16), look.vary(40, 62)];
  const twig = (x: number): string =>
    line(`M0 ${top}Q0 40 ${x} 24`, LEAF, 1.6) +
    flat(oval(x, 23, 6, 6), look.colour) +
    flat(oval(x, 23, 2, 2), "#f5d76e");
  const body = `M${-neck - 3} ${top}C${-neck + 6} 100 ${-belly} 112 -20 165H20C${belly} 112 ${neck - 6} 100 ${neck + 3} ${top}Z`;
  return shadow(26) + (look.vary(0, 1) < 0.5 ? twig(-22) + twig(3) + twig(26) : "") + glazed(body, look);
};

export const wallClock: Drawing = ({ colour, vary }) => {
  const [radius, rim] = [vary(58, 70), vary(4, 12)];
  const turned = (degrees: number, shape: string): string => `<g transform="rotate(${degrees} 0 100)">${shape}</g>`;
  const ticks = Array.from({ length: 12 }, (_, hour) => turned(30 * hour, line(`M0 ${106 - radius + rim}v6`, IRON, 2)));
  return (
    solid(oval(0, 100, radius, radius), colour) +
    flat(oval(0, 100, radius - rim, radius - rim), "#fbf8f1") +
    ticks.join("") +
    turned(vary(0, 360), line("M0 104V72", IRON, 4)) +
    turned(vary(0, 360), line("M0 104V60", IRON, 2.5)) +
    flat(oval(0, 100, 4, 4), colour)
  );
};

export const cushion: Drawing = (look) => {
  const [width, top] = [look.vary(58, 76), look.vary(42, 74)];
  const body = `M${-width} ${top}Q0 ${top + 12} ${width} ${top}Q${width - 10} 110 ${width} 165Q0 155 ${-width} 165Q${10 - width} 110 ${-width} ${top}Z`;
  return shadow(width) + glazed(body, look) + line(body, look.colour, 3);
};

export const chair: Drawing = ({ colour, vary }) => {
  const [top, width] = [vary(26, 42), vary(28, 35)];
  const spindles =
    mirrored(line(`M6 ${top + 8}V105M17 ${top + 8}V105`, WOOD, 3)) + solid(box(-width, top, 2 * width, 14, 6), colour);
  const back = vary(0, 1) < 0.5 ? spindles : solid(box(-width, top, 2 * width, vary(28, 52), 10), colour);
  const frame = mirrored(line(`M${width - 6} ${top + 8}V154`, "#99703f", 5) + line(`M${width - 2} 110l7 55`, WOOD, 6));
  return shadow(width + 6) + frame + back + solid(box(-width - 7, 102, 2 * width + 14, 13, 6), colour);
};

export const stool: Drawing = ({ colour, vary }) => {
  const [top, width, legs] = [vary(46, 96), vary(28, 38), vary(0, 1) < 0.6 ? WOOD : IRON];
  const frame = mirrored(line(`M${width - 14} ${top + 8}L${width + 3} 165M0 138H${width - 3}`, legs, 5.5));
  return shadow(width) + line(`M0 ${top + 8}V156`, legs, 5) + frame + solid(box(-width, top, 2 * width, 14, 7), colour);
};

export const sofa: Drawing = ({ colour, accent, vary }) => {
  const [width, top, arm, seats] = [vary(68, 86), vary(80, 94), vary(106, 118), vary(0, 1) < 0.5 ? 2 : 3];
  const seat = (2 * width - 26) / seats;
  const cushions = Array.from({ length: seats }, (_, at) => 13 - width + at * seat).map(
    (x) => solid(box(x, top, seat, 130 - top, 8), colour) + solid(box(x, 126, seat, 15, 5), colour),
  );
  return (
    shadow(width - 8) +
    mirrored(line(`M${width - 16} 150l3 15`, WOOD, 5)) +
    solid(box(6 - width, 132, 2 * width - 12, 21, 4), colour) +
    cushions.join("") +
    solid(box(17 - width, 105, 23, 22, 5), accent) +
    mirrored(solid(box(width - 16, arm, 16, 153 - arm, 7), colour))
  );
};

export const plantPot: Drawing = (look) => {
  const [top, width] = [look.vary(98, 114), look.vary(32, 43)];
  const leaves = [-48, 46, -24, 22, 0].map((degrees) => {
    const length = look.vary(52, 78);
    const leaf = solid(`M0 ${top + 6}q-20 ${-0.7 * length} 0 ${-length}q20 ${0.3 * length} 0 ${length}`, LEAF);
    return `<g transform="rotate(${degrees} 0 ${top + 6})">${leaf}</g>`;
  });
  const rim = solid(box(-width - 3, top - 3, 2 * width + 6, 11, 3), look.colour);
  return shadow(width) + leaves.join("") + glazed(tub(top, width, 165, width - look.vary(4, 13)), look) + rim;
};

export const wateringCan: Drawing = ({ colour, vary }) => {
  const [top, width, rose] = [vary(84, 104), vary(28, 35), vary(62, 84)];
  const can =
    shadow(width) +
    line(`M${8 - width} ${top}C-20 ${top - 46} 84 ${top - 26} ${width} 146`, colour, 5) +
    solid(`M${3 - width} 156L-84 ${rose + 5}l5 -5L${3 - width} 136Z`, colour) +
    solid(`M-76 ${rose + 10}l-22 -6l20 -17Z`, "#b89b58") +
    solid(tub(top, width - 3, 165, width), colour) +
    mouth(top, width - 3, colour);
  return `<g transform="translate(16 0)">${can}</g>`;
};

/** The whole picture, on a studio background. */
export function scene(drawing: Drawing, look: Look, background: string): string {
  const size = look.vary(0.88, 1.02);
  const stop = (offset: number, colour: string, opacity: number): string =>
    `<stop offset="${offset}" stop-color="${colour}" stop-opacity="${opacity}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" viewBox="-100 0 200 200">
    <linearGradient id="light">${stop(0, "#fff", 0.04)}${stop(0.25, "#fff", 0.26)}${stop(0.55, "#fff", 0)}${stop(0.56, "#000", 0)}${stop(1, "#000", 0.22)}</linearGradient>
    <radialGradient id="shadow">${stop(0, "#000", 0.3)}${stop(1, "#000", 0)}</radialGradient>
    <radialGradient id="glow">${stop(0, "#ffdf8a", 0.75)}${stop(1, "#ffdf8a", 0)}</radialGradient>
    ${flat("M-100 0H100V200H-100Z", background)}
    <g transform="translate(0 ${100 - 100 * size}) scale(${look.vary(0, 1) < 0.25 ? -size : size} ${size})">${drawing(look)}</g>
  </svg>`;
}
