// The photo archive of an invented museum of the home. Captions are in each file's XMP, where photo software puts them.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { escapeUTF8 } from "entities";
import Papa from "papaparse";
import sharp from "sharp";
import * as draw from "./drawings.ts";
import { ACCENTS, BACKGROUNDS, COLOURS } from "./range.ts";

const FOLDER = "example/archive";

const TOPICS = [
  ["Food and drink > Tea", "Brewing and serving tea: teapots, kettles, cups and mugs"],
  ["Food and drink > Cooking", "Making meals in the kitchen: pans, stoves, frying and boiling"],
  ["Interiors > Lighting", "Lamps, candles and electric light"],
  ["Interiors > Seating", "Chairs, stools, sofas and their upholstery"],
  ["Outdoors > Gardening", "Growing and watering plants in gardens, pots and greenhouses"],
];

type Photo = readonly [drawing: draw.Drawing, date: string, place: string, caption: string];

const PHOTOS: readonly Photo[] = [
  [draw.teapot, "1931-05-12", "Leeds", "A glazed teapot from the station buffet, big enough for twelve cups."],
  [draw.chair, "1932", "Bristol", "A beech chair made for the reading room of the public library."],
  [draw.candle, "1934-12", "York", "A candle in a jar, kept on the landing for nights with no light."],
  [draw.wateringCan, "1936-06-20", "Bath", "The head gardener's watering can, used in the greenhouse."],
  [draw.saucepan, "1938-02-03", "Leeds", "An enamel saucepan from a school kitchen, for boiling milk."],
  [draw.kettle, "1941-10", "Hull", "The kettle that made tea for the night shift at the docks."],
  [draw.stool, "1942-03-09", "York", "A workshop stool whose seat has been mended twice."],
  [draw.plantPot, "1943-08-15", "Hull", "Herbs growing in a clay pot on an allotment."],
  [draw.fryingPan, "1945", "Bristol", "A cast iron frying pan that cooked breakfast on a canal boat."],
  [draw.tableLamp, "1947-11-02", "Bath", "A table lamp with a pleated shade, from a doctor's waiting room."],
  [draw.mug, "1949-01-17", "Leeds", "A signalman's mug, stained by thirty years of tea."],
  [draw.sofa, "1952-04-26", "York", "A wool sofa that seats three, bought as a wedding present."],
  [draw.pendant, "1953-09", "Hull", "An electric pendant light from the ferry's dining saloon."],
  [draw.plantPot, "1955-07-08", "Bristol", "A prize plant in its pot at the summer garden show."],
  [draw.saucepan, "1957", "Bath", "A lidded pan for soup, sold with the town's first gas stoves."],
  [draw.teapot, "1960-10-21", "York", "A stoneware teapot, thrown and glazed at an evening class."],
  [draw.chair, "1962-02-14", "Leeds", "A stacking chair, one of four hundred in the town hall."],
  [draw.tableLamp, "1964-12-05", "Bristol", "A bedside lamp from a seafront hotel."],
  [draw.fryingPan, "1966-05", "Hull", "The pan in which a market stall fried its fish."],
  [draw.wateringCan, "1968-08-30", "York", "A child's can for watering the plants of a school garden."],
];

const CREATORS = ["Museum studio", "County survey"];

function xmp([, date, place, caption]: Photo, creator: string): string {
  return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/"
 photoshop:DateCreated="${date}" photoshop:City="${place}" photoshop:Credit="Example Museum of the Home">
<dc:description><rdf:Alt><rdf:li xml:lang="x-default">${escapeUTF8(caption)}</rdf:li></rdf:Alt></dc:description>
<dc:creator><rdf:Seq><rdf:li>${creator}</rdf:li></rdf:Seq></dc:creator>
</rdf:Description></rdf:RDF></x:xmpmeta>`;
}

export async function writeArchive(vary: draw.Look["vary"], pick: <T>(choices: readonly T[]) => T): Promise<void> {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const [at, photo] of PHOTOS.entries()) {
    const svg = draw.scene(photo[0], { colour: pick(COLOURS)[1], accent: pick(ACCENTS), vary }, pick(BACKGROUNDS));
    await sharp(Buffer.from(svg), { density: 144 })
      .withXmp(xmp(photo, CREATORS[at % CREATORS.length]))
      .jpeg({ quality: 70 })
      .toFile(`${FOLDER}/${101 + at}.jpg`);
  }
  const topics = Papa.unparse({ fields: ["path", "definition"], data: TOPICS }, { newline: "\n" });
  writeFileSync("example/topics.csv", `${topics}\n`);
}
