/** A percentage for each set. */
export type Targets = Readonly<Record<string, number>>;

export const MANY_LABELS: Targets = {
  coldstorage: 89,
  fairprice: 88.5,
  "myntra-terse": 91.5,
  pricerunner: 94,
  mwpd: 77,
  "mercadona-es": 80,
  "fsa-captions": 43.5,
  "sib200-es": 86,
};

export const FEW_LABELS: Targets = {
  coldstorage: 58,
  fairprice: 73,
  "myntra-terse": 78,
  pricerunner: 81,
  mwpd: 44,
  "mercadona-es": 70,
  "sib200-es": 76,
};

export const NO_LABELS: Targets = {
  coldstorage: 29,
  fairprice: 45,
  "myntra-terse": 52,
  pricerunner: 79,
  mwpd: 20,
  "mercadona-es": 45,
  "fsa-captions": 22,
  "sib200-es": 66,
  "sib200-en": 77,
};

export const PICTURE_TAUGHT: Targets = { coldstorage: 52, fairprice: 71, "myntra-terse": 66 };

export const SHARE_SUGGESTED: Targets = { coldstorage: 80, fairprice: 77, "myntra-terse": 81, pricerunner: 85 };
