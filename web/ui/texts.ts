import { createContext, useContext } from "react";

const ENGLISH = {
  loading: "Loading…",
  failed: "This could not be loaded",
  unreachable: "The server does not answer. Check your connection and try again.",
  explain: (error: Error): string => error.message,
  retry: "Try again",
  close: "Close",
  cancel: "Cancel",
  showMore: "Show more",
  noPicture: "No picture",
  noCategory: "No category matches.",
  moreCategories: "Keep typing to see the others.",
  skipToContent: "Skip to content",
  notFound: "There is no such page",
  goHome: "Go to the start",
  signIn: "Sign in",
  email: "Email",
  password: "Password",
};

export type Texts = typeof ENGLISH;

/** What the shared components say. An area in another language wraps its pages in this with its own texts. */
export const TextsContext = createContext<Texts>(ENGLISH);

export function useTexts(): Texts {
  return useContext(TextsContext);
}
