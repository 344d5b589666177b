import * as draw from "./drawings.ts";

/** One kind of product. Its nouns run from the plain to those that only a picture settles. */
export interface Kind {
  readonly category: string;
  readonly drawing: draw.Drawing;
  readonly nouns: readonly string[];
  readonly materials: readonly string[];
  readonly sizes: readonly string[];
  readonly remarks: readonly string[];
  readonly price: number;
}

const CLAY = "stoneware|porcelain|earthenware|ceramic";
const METAL = "enamel|stainless steel|cast iron|aluminium";
const TIMBER = "oak|ash|beech|walnut";
const CLOTH = "linen|velvet|wool|cotton";

const TABLE: readonly (readonly [string, draw.Drawing, string, string, string, string, number])[] = [
  [
    "Kitchen > Drinkware > Mugs",
    draw.mug,
    "mug|coffee mug|tea mug|breakfast cup|beaker",
    CLAY,
    "250 ml|350 ml|400 ml",
    "Holds a generous morning coffee.|The handle fits four fingers.|Safe in the dishwasher.",
    12,
  ],
  [
    "Kitchen > Drinkware > Wine Glasses",
    draw.wineGlass,
    "wine glass|red wine glass|goblet|champagne flute|stem glass",
    "crystal|tinted glass|recycled glass",
    "220 ml|350 ml|set of 4",
    "A fine rim and a long stem.|Lets a young red breathe.|Safe in the dishwasher.",
    16,
  ],
  [
    "Kitchen > Tea & Coffee > Teapots",
    draw.teapot,
    "teapot|teapot with infuser|tea pot|pot for two|brewer",
    `${CLAY}|cast iron`,
    "600 ml|1 l|1.2 l",
    "Brews four cups of loose leaf.|The spout does not drip.|Keeps its heat well.",
    38,
  ],
  [
    "Kitchen > Tea & Coffee > Kettles",
    draw.kettle,
    "kettle|electric kettle|cordless kettle|jug kettle|water boiler",
    "stainless steel|enamel|brushed steel",
    "1.2 l|1.7 l|2200 W",
    "Boils a cup in under a minute.|Switches itself off.|The spout does not drip.",
    59,
  ],
  [
    "Kitchen > Cookware > Saucepans",
    draw.saucepan,
    "saucepan|saucepan with lid|milk pan|cooking pot|pan",
    METAL,
    "16 cm|20 cm|2 l",
    "For sauces, rice and porridge.|Works on induction hobs.|Keeps its heat well.",
    45,
  ],
  [
    "Kitchen > Cookware > Frying Pans",
    draw.fryingPan,
    "frying pan|skillet|non-stick frypan|omelette pan|pan",
    METAL,
    "20 cm|24 cm|28 cm",
    "Sears a steak and releases an egg.|Works on induction hobs.|Goes from hob to oven.",
    42,
  ],
  [
    "Kitchen > Tableware > Bowls",
    draw.bowl,
    "bowl|cereal bowl|salad bowl|ramen bowl|serving dish",
    CLAY,
    "16 cm|24 cm|set of 4",
    "Deep enough for soup or noodles.|Stacks neatly.|Safe in the dishwasher.",
    18,
  ],
  [
    "Lighting > Table Lamps",
    draw.tableLamp,
    "table lamp|bedside lamp|reading lamp|lamp|light",
    "ceramic|brass|linen",
    "35 cm|48 cm|E14",
    "A soft glow for a bedside or desk.|The switch is on the cord.|Takes a dimmable bulb.",
    69,
  ],
  [
    "Lighting > Pendant Lights",
    draw.pendant,
    "pendant light|ceiling pendant|hanging lamp|lamp|light",
    "enamel|brass|aluminium",
    "28 cm|40 cm|E27",
    "Hangs over a dining table.|Comes with a ceiling rose.|Takes a dimmable bulb.",
    89,
  ],
  [
    "Decor > Candles",
    draw.candle,
    "candle|scented candle|pillar candle|votive|fig and cedar jar",
    "soy wax|beeswax|rapeseed wax",
    "180 g|300 g|40 hours",
    "Smells of fig and cedar.|Burns evenly on a cotton wick.|A soft glow for the evening.",
    19,
  ],
  [
    "Decor > Vases",
    draw.vase,
    "vase|bud vase|flower vase|bottle|vessel",
    `${CLAY}|recycled glass`,
    "16 cm|24 cm|35 cm",
    "For a few stems or a full bunch.|Watertight inside.|No two glazes are alike.",
    29,
  ],
  [
    "Decor > Wall Clocks",
    draw.wallClock,
    "wall clock|kitchen clock|station clock|silent clock|timepiece",
    "oak|enamel|aluminium",
    "24 cm|28 cm|40 cm",
    "The hands sweep without ticking.|Runs on one AA battery.|Easy to read across a room.",
    44,
  ],
  [
    "Decor > Cushions",
    draw.cushion,
    "cushion|scatter cushion|throw pillow|sofa cushion|chair pad",
    CLOTH,
    "45 x 45 cm|40 x 60 cm",
    "Filled with feathers.|The cover comes off for washing.|Softens a sofa or a bed.",
    32,
  ],
  [
    "Furniture > Chairs",
    draw.chair,
    "chair|dining chair|kitchen chair|side chair|seat",
    TIMBER,
    "set of 2|46 cm seat",
    "A curved back for long dinners.|Stacks neatly.|Arrives assembled.",
    139,
  ],
  [
    "Furniture > Stools",
    draw.stool,
    "stool|bar stool|counter stool|perch|seat",
    TIMBER,
    "46 cm seat|65 cm|75 cm",
    "Tucks under a kitchen island.|Has a rail for the feet.|Arrives assembled.",
    85,
  ],
  [
    "Furniture > Sofas",
    draw.sofa,
    "sofa|couch|settee|loveseat|lounge seat",
    CLOTH,
    "160 cm|190 cm|220 cm",
    "Deep seats on a sprung frame.|The cover comes off for washing.|Room to stretch out.",
    890,
  ],
  [
    "Garden > Plant Pots",
    draw.plantPot,
    "plant pot|planter|flowerpot|herb pot|pot",
    `terracotta|${CLAY}`,
    "16 cm|20 cm|28 cm",
    "Has a drainage hole; plant not included.|Stands frost.|No two glazes are alike.",
    22,
  ],
  [
    "Garden > Watering Cans",
    draw.wateringCan,
    "watering can|indoor watering can|garden can|plant waterer|can",
    "galvanised steel|enamel|recycled plastic",
    "1.2 l|2 l|5 l",
    "A fine rose for seedlings.|Reaches the back of the border.|The spout does not drip.",
    27,
  ],
];

export const KINDS: readonly Kind[] = TABLE.map(([category, drawing, nouns, materials, sizes, remarks, price]) => ({
  category,
  drawing,
  nouns: nouns.split("|"),
  materials: materials.split("|"),
  sizes: sizes.split("|"),
  remarks: remarks.split("|"),
  price,
}));

export const COLOURS = Object.entries({
  sage: "#8fa98a",
  navy: "#34496e",
  ochre: "#d6a03c",
  rust: "#b65a3a",
  blush: "#dfa39b",
  teal: "#357c80",
  charcoal: "#55565c",
  sky: "#85aecb",
  plum: "#7b4a68",
  moss: "#66743f",
  sand: "#cdb48c",
  cherry: "#b3343f",
});

export const ACCENTS = ["#f3ead8", "#ead9b8", "#e9e4de"];
export const BACKGROUNDS = ["#f7f4ef", "#eef1f0", "#f6efea", "#ffffff", "#edf0f5"];
export const BRANDS = ["Fernhollow", "Norrvik Home", "Tallow & Reed", "Casa Brisa", "Wrenfield", "Studio Oku"];
export const LINES =
  "Alder Bruma Cove Dune Ember Fjord Gale Heath Isla Juniper Kiln Linden Marlow Nook Orla Pebble Quay Rowan Sable Tarn".split(
    " ",
  );
