import { readOtherColumns } from "../../archive/index/fields.ts";
import { visibleItem } from "../../archive/item-page.ts";
import { chooseItemLicences, readItemLicences } from "../../archive/licensing/licence-types.ts";
import { readRights } from "../../archive/licensing/offer.ts";
import { countPublished, setPublished } from "../../archive/publishing.ts";
import { changeArchiveSettings, readArchiveSettings } from "../../archive/settings.ts";
import { readSetting, writeSetting } from "../../collection/settings.ts";
import { implement } from "../route.ts";
import { archiveOf } from "./lifetime.ts";
import { PUBLISHING } from "./publishing-contracts.ts";

export const publishingRoutes = implement("Publishing", PUBLISHING, {
  "GET /api/publishing": async (call) => ({ counts: await countPublished(archiveOf(call)) }),
  "POST /api/publishing": async (call) => ({
    changed: await setPublished(archiveOf(call), call.body, call.body.published),
  }),
  "GET /api/publishing/items/{key}/licences": async (call) => {
    const { db } = call.collection;
    const { usageTerms, deliverable } = await readRights(
      archiveOf(call),
      await visibleItem(db, "operator", call.params.key),
    );
    return { chosen: await readItemLicences(db, call.params.key), usageTerms, deliverable };
  },
  "PUT /api/publishing/items/{key}/licences": ({ collection, params, body }) =>
    chooseItemLicences(collection, params.key, body.chosen),
  "GET /api/storefront": async ({ collection: { db } }) => ({
    ...(await readArchiveSettings(db)),
    registrationOpen: (await readSetting(db, "registrationOpen")) === true,
    otherFields: [...new Set([...(await readOtherColumns(db)).values()].flat().map(([name]) => name))],
  }),
  "PATCH /api/storefront": async ({ collection, body: { registrationOpen, ...settings } }) => {
    await changeArchiveSettings(collection, settings);
    if (registrationOpen !== undefined)
      await collection.write(({ tx }) => writeSetting(tx, "registrationOpen", registrationOpen));
  },
});
