import { ArrowRight, SkipForward, Undo2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Item } from "../../api/routes.ts";
import { leafName } from "../../ui/category-path.tsx";
import { Picture } from "../../ui/picture.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { Empty } from "../../ui/states.tsx";
import { counted } from "../parts/format.ts";
import { ItemFacts, nameOf, pictureUrl } from "../parts/item.tsx";
import { MarkedText } from "../parts/marked-text.tsx";
import { type Choice, Choices, candidatesOf } from "./choices.tsx";
import { Similar, tellingWords, Why } from "./evidence.tsx";
import type { Desk } from "./use-line-up.ts";
import "./decision-card.css";

const PICTURES_AHEAD = 4;

function usePicturesAhead(waiting: readonly Item[]): void {
  useEffect(() => {
    for (const item of waiting.slice(1, 1 + PICTURES_AHEAD)) {
      const url = pictureUrl(item, "large");
      if (url) new Image().src = url;
    }
  }, [waiting]);
}

function Subject({ item }: { item: Item }): ReactNode {
  const words = tellingWords(item);
  return (
    <article className="card stack decision-item">
      {item.picture && <Picture src={pictureUrl(item, "large")} className="decision-picture" eager />}
      <div className="stack tight">
        <h2 className="decision-title" aria-live="polite" aria-atomic="true">
          <MarkedText text={nameOf(item)} words={words} />
        </h2>
        {item.description && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long description scrolls
          <p key={item.key} className="decision-description" tabIndex={0}>
            <MarkedText text={item.description} words={words} />
          </p>
        )}
        <ItemFacts item={item} />
        {item.problem && <p className="notice warning small">{item.problem}</p>}
      </div>
    </article>
  );
}

function LastDecision({ desk: { last, undo } }: { desk: Desk<Item> }): ReactNode {
  return (
    <div className="last-decision">
      <p className="soft small" role="status">
        {last && (
          <>
            <strong>{leafName(last.category.path)}</strong> for {nameOf(last.item)}
          </>
        )}
      </p>
      <button type="button" className="button quiet" disabled={!last} aria-keyshortcuts="U" onClick={undo}>
        <Undo2 /> Undo <kbd>U</kbd>
      </button>
    </div>
  );
}

interface DecisionCardProps<Entry extends Item> {
  desk: Desk<Entry>;
  question: string;
  choicesOf?: (item: Entry) => Choice[];
  /** Shown when no item is left. */
  children: ReactNode;
}

/** One item and its choices: the screen that review, audit and doubtful labels share. */
export function DecisionCard<Entry extends Item>(props: DecisionCardProps<Entry>): ReactNode {
  const { desk, question, choicesOf = candidatesOf, children } = props;
  const [item, next] = desk.waiting;
  usePicturesAhead(desk.waiting);
  useShortcuts({ s: desk.skip, u: desk.undo, "Mod+z": desk.undo });
  if (!item) {
    const unskip = (
      <button type="button" className="button primary" onClick={desk.unskip}>
        Look again <ArrowRight />
      </button>
    );
    return (
      <div className="card">
        {desk.skipped.length === 0 && children}
        {desk.skipped.length > 0 && (
          <Empty icon={SkipForward} title={`You skipped ${counted(desk.skipped.length, "item")}`} action={unskip} />
        )}
        {desk.last && <LastDecision desk={desk} />}
      </div>
    );
  }
  return (
    <div className="decision">
      <div className="stack">
        <Subject item={item} />
        <Similar item={item} next={next} />
      </div>
      <div className="stack">
        <section className="card stack tight">
          <div className="row spread">
            <h3>{question}</h3>
            <button type="button" className="button quiet" aria-keyshortcuts="S" onClick={desk.skip}>
              Skip <kbd>S</kbd>
            </button>
          </div>
          <Choices itemKey={item.key} choices={choicesOf(item)} onChoose={desk.decide} />
          <LastDecision desk={desk} />
        </section>
        <Why item={item} />
      </div>
    </div>
  );
}
