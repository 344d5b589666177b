import { Languages } from "lucide-react";
import { createContext, type ReactNode, useContext, useEffect, useState } from "react";
import { Outlet, ScrollRestoration } from "react-router";
import { TextsContext, useTexts } from "../../ui/texts.ts";
import { Toasts } from "../../ui/toasts.tsx";
import { ENGLISH, type Words } from "./english.ts";
import { SPANISH, SPANISH_TEXTS } from "./spanish.ts";

const STORED = "shelfmark-language";

const LanguageContext = createContext({ words: ENGLISH, toggle: (): void => {} });

export function useWords(): Words {
  return useContext(LanguageContext).words;
}

/** What the person last chose here, else the first of the two that their browser asks for. */
function startsInSpanish(): boolean {
  const wishes = [localStorage.getItem(STORED) ?? "", ...navigator.languages];
  return wishes.find((wish) => /^(en|es)\b/.test(wish))?.startsWith("es") ?? false;
}

/** The root of the customers' pages. */
export function InLanguage(): ReactNode {
  const [spanish, setSpanish] = useState(startsInSpanish);
  const english = useTexts();
  const words = spanish ? SPANISH : ENGLISH;
  useEffect(() => {
    document.documentElement.lang = words.language;
    return () => {
      document.documentElement.lang = "en";
    };
  }, [words]);
  const toggle = (): void => {
    localStorage.setItem(STORED, spanish ? "en" : "es");
    setSpanish(!spanish);
  };
  return (
    <LanguageContext value={{ words, toggle }}>
      <TextsContext value={spanish ? SPANISH_TEXTS : english}>
        <Outlet />
        <Toasts />
        <ScrollRestoration />
      </TextsContext>
    </LanguageContext>
  );
}

export function LanguageSwitch(): ReactNode {
  const { words, toggle } = useContext(LanguageContext);
  return (
    <button type="button" className="button quiet" lang={words.language === "en" ? "es" : "en"} onClick={toggle}>
      <Languages />
      {words.otherLanguage}
    </button>
  );
}
