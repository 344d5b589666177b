import { createHash } from "node:crypto";
import { raw } from "hono/html";
import { html, type Markup, type Section } from "./markup.ts";
import { STYLE } from "./style.ts";

// Where scripts are off the slider stays hidden, and the table beside it has the same figures.
const SCRIPT = `
for (const slider of document.querySelectorAll(".slider")) {
  const sentences = JSON.parse(slider.dataset.sentences);
  const input = slider.querySelector("input");
  const show = () => { slider.querySelector("output").textContent = sentences[input.value]; };
  input.addEventListener("input", show);
  show();
  slider.hidden = false;
}
`;

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

/** The page carries this itself. A server that has a policy of its own must send this one with a report. */
export const REPORT_POLICY = `default-src 'none'; img-src data:; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;

export async function page(title: string, top: Markup, sections: readonly Section[]): Promise<string> {
  const markup = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${REPORT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1>${top}</header>
<nav aria-label="Sections">${sections.map(({ id, name }) => html`<a href="#${id}">${name}</a>`)}</nav>
<main>${sections.map(({ id, heading, body }) => html`<section id="${id}"><h2>${heading}</h2>${body}</section>\n`)}</main>
<footer class="quiet">Made by Shelfmark. The figures describe these test items; only an audit makes a promise about others.</footer>
<script>${raw(SCRIPT)}</script>
</body>
</html>
`;
  return markup.toString();
}
