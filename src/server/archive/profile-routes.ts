import { forgetViews, recordView, suggestCategories } from "../../archive/profile/interests.ts";
import { exportCustomer } from "../../archive/profile/personal-data.ts";
import { readHome } from "../../archive/profile/personal-search.ts";
import {
  dropCategory,
  preferCategory,
  readPreferred,
  readSavedSearches,
  removeSavedSearch,
  saveSearch,
} from "../../archive/profile/profile.ts";
import { checkPassword, removeUser } from "../../collection/accounts/users.ts";
import { implement } from "../route.ts";
import { archiveOf } from "./lifetime.ts";
import { PROFILE } from "./profile-contracts.ts";

export const profileRoutes = implement("Profile", PROFILE, {
  "GET /api/archive/home": (call) => readHome(archiveOf(call), call.user.key),
  "GET /api/archive/profile": async ({ collection, user }) => ({
    categories: await readPreferred(collection, user.key),
    searches: await readSavedSearches(collection.db, user.key),
    suggested: await suggestCategories(collection, user.key),
  }),
  "PUT /api/archive/profile/categories/{key}": (call) =>
    preferCategory(archiveOf(call), call.user.key, call.params.key),
  "DELETE /api/archive/profile/categories/{key}": ({ collection, user, params }) =>
    dropCategory(collection, user.key, params.key),
  "POST /api/archive/profile/searches": ({ collection, user, body }) => saveSearch(collection, user.key, body),
  "PUT /api/archive/profile/searches/{key}": ({ collection, user, body, params }) =>
    saveSearch(collection, user.key, body, params.key),
  "DELETE /api/archive/profile/searches/{key}": ({ collection, user, params }) =>
    removeSavedSearch(collection, user.key, params.key),
  "POST /api/archive/items/{key}/views": ({ collection, user, params }) => recordView(collection, user.key, params.key),
  "DELETE /api/archive/profile/views": ({ collection, user }) => forgetViews(collection, user.key),
  "GET /api/archive/profile/export": ({ collection, user }) => exportCustomer(collection, user.key),
  "POST /api/archive/profile/deletion": async ({ collection, user, body }) => {
    await checkPassword(collection, user.email, body.password);
    await removeUser(collection, user.key);
  },
});
