const SKOS = "http://www.w3.org/2004/02/skos/core#";
const NEWS = "http://cv.iptc.org/newscodes";
const PATHS = ["Home", "Home > Cups, Mugs", "Home > Lamps", "Music", "Music > Audio/Video"];
const NAMES = PATHS.map((path) => path.split(" > ").at(-1));
const PARENTS = [undefined, 0, 0, undefined, 3];
const NUMBERS = ["10000000", "10010000", "10020000", "20000000", "20010000"];
const GIDS = ["hg", "hg-1", "hg-2", "me", "me-1"].map((id) => `gid://shopify/TaxonomyCategory/${id}`);
const URIS = NUMBERS.map((id) => `http://example.org/${id}`);
const TOPICS = ["01000000", "20000001", "20000002", "02000000", "20000003"].map((id) => `medtop:${id}`);
const definition = "Gives light.";

const lines = (line: (at: number) => string) => `${PATHS.map((_, at) => line(at)).join("\n")}\n`;
const onLamps = (at: number, text: string) => (at === 2 ? text : "");
const onParent = (at: number, text: (parent: number) => string) => (PARENTS[at] === undefined ? "" : text(PARENTS[at]));

export const turtle = (body: string) => `@prefix skos: <${SKOS}> .\n@prefix : <http://example.org/> .\n${body}`;

/** The same five categories in every format. */
export const SAMPLES: { name: string; text: string; ids?: string[]; standard?: string; definition?: string }[] = [
  { name: "one path a line", text: lines((at) => PATHS[at]) },
  {
    name: "Google's list",
    text: `# Google_Product_Taxonomy_Version: 2030-01-01\n${lines((at) => `${NUMBERS[at]} - ${PATHS[at]}`)}`,
    ids: NUMBERS,
    standard: "google",
  },
  {
    name: "Google's spreadsheet",
    text: lines((at) => `${NUMBERS[at]},"${PATHS[at].replace(" > ", '","')}"`),
    ids: NUMBERS,
  },
  {
    name: "Shopify's list",
    text: `# Shopify Product Taxonomy\n\n${lines((at) => `${GIDS[at]}   : ${PATHS[at]}`)}`,
    ids: GIDS,
    standard: "shopify",
  },
  {
    name: "a table of paths under a title",
    text: `Our tree\n\nID;Path;Definition\n${lines((at) => `${NUMBERS[at]};${PATHS[at]};${onLamps(at, definition)}`)}`,
    ids: NUMBERS,
    definition,
  },
  {
    name: "a table of parents",
    text: `id,name,parent_id\n${lines((at) => `${NUMBERS[at]},"${NAMES[at]}",${onParent(at, (up) => NUMBERS[up])}`)}`,
    ids: NUMBERS,
  },
  { name: "a table of levels", text: `Category\tSubcategory\n${lines((at) => onParent(at, () => "\t") + NAMES[at])}` },
  {
    name: "GPC as rows",
    text: lines((at) => {
      const level = onParent(at, () => "family") || "segment";
      return `${NUMBERS[at]}\t${NAMES[at]}\t${onLamps(at, `"${definition} Excludes candles."`)} (GPC ${level})`;
    }),
    ids: NUMBERS,
    standard: "gs1",
    definition,
  },
  {
    name: "GPC as XML",
    text: `<schema languageCode="EN">
      <segment code="10000000" text="Home"><family code="10010000" text="Cups, Mugs"/>
        <family code="10020000" text="Lamps" definition="${definition}"><attType code="3" text="Colour"/></family>
        <family code="10030000" text="Candles" active="false"/></segment>
      <segment code="20000000" text="Music"><family code="20010000" text="Audio/Video"/></segment></schema>`,
    ids: NUMBERS,
    standard: "gs1",
    definition,
  },
  {
    name: "SKOS as N-Triples",
    text: lines(
      (at) =>
        `<${URIS[at]}> <${SKOS}prefLabel> "${NAMES[at]}" .\n<${URIS[at]}> <${SKOS}inScheme> <http://example.org/> .\n` +
        onParent(at, (up) => `<${URIS[at]}> <${SKOS}broader> <${URIS[up]}> .`),
    ),
    ids: URIS,
  },
  {
    name: "SKOS as RDF/XML",
    text: `<?xml version="1.0"?>\n<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="${SKOS}">${lines(
      (at) =>
        `<Concept rdf:about="${URIS[at]}"><prefLabel xml:lang="en">${NAMES[at]}</prefLabel>` +
        `${onParent(at, (up) => `<broader rdf:resource="${URIS[up]}"/>`)}</Concept>`,
    )}</rdf:RDF>`,
    ids: URIS,
  },
  {
    name: "Media Topics as Turtle",
    text: turtle(
      `@prefix medtop: <${NEWS}/mediatopic/> .\n${lines(
        (at) =>
          `${TOPICS[at]} a skos:Concept; skos:prefLabel "${NAMES[at]}"@en-GB` +
          onLamps(at, `, "Lampor"@se; skos:definition "${definition}"@en-GB`) +
          onLamps(at, `; skos:exactMatch <${NEWS}/subjectcode/01001000>`) +
          `${onParent(at, (up) => `; skos:broader ${TOPICS[up]}`)} .`,
      )}medtop:20000009 a skos:Concept; skos:prefLabel "Gone"@en-GB; <${NEWS}/ikos/retired> "2020" .`,
    ),
    ids: TOPICS,
    standard: "iptc",
    definition,
  },
  {
    name: "Media Topics as a sheet",
    text:
      "Media Topics\nNewsCode-QCode (flat),Level1/NewsCode,Level2/NewsCode,RetiredDate," +
      `Name (en-GB),Definition (en-GB),Name (se),SubjectCode mapping\n${lines(
        (at) =>
          `${TOPICS[at]},${onParent(at, () => ",x") || "x,"},,"${NAMES[at]}",` +
          (onLamps(at, `${definition},Lampor,${NEWS}/subjectcode/01001000`) || ",,"),
      )}medtop:20000009,,x,2020,Gone,,,`,
    ids: TOPICS,
    standard: "iptc",
    definition,
  },
];
